#include "console/session/live_run.h"

#include "base/clock.h"
#include "console/session/attempts.h"
#include "console/session/session.h"
#include "protocol/result_message.h"
#include "render/result/result_text.h"

/* How long a live verdict must stand to count as an attempt. */
#define ATTEMPT_DELAY_MS 1000

/* Both parts only grow, so the sum differs after any change. */
static uint64_t stamp_of(const struct session *session)
{
    return document_revision(&session->document) + session->setup.changes;
}

bool session_is_stale(const struct session *session)
{
    return session->run.stamp != stamp_of(session);
}

bool session_earns_tier(const struct session *session)
{
    const struct live_run *run = &session->run;
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        if (run->peel.steps[0].layers[layer] == STATE_OFF ||
            run->peel.steps[0].layers[layer] == STATE_OBSERVED)
            return false;
    return !session->play.level;
}

bool live_run_is_current(const struct session *session)
{
    return session->run.job && session->run.job_stamp == stamp_of(session);
}

void live_run_cancel(struct session *session)
{
    job_cancel(session->run.job);
    insights_cancel(&session->insights);
    peel_free(&session->run.coming);
    session->run.job = NULL;
    session->pacing.run_at = 0;
}

static void forget(struct session *session)
{
    struct live_run *run = &session->run;
    insights_forget(&session->insights);
    peel_free(&run->peel);
    snippet_free(&run->snippet);
    run->failure.message[0] = '\0';
    run->finished = false;
    run->stamp = run->job_stamp;
    run->version++;
}

void live_run_clear(struct session *session)
{
    live_run_cancel(session);
    forget(session);
    request_release(&session->run.kept);
}

static void on_step(void *context, const struct job_progress *progress)
{
    (void)progress;
    struct session *session = context;
    struct live_run *run = &session->run;
    const struct peel *so_far = &run->coming;
    if (!live_run_is_current(session)) {
        live_run_cancel(session);
        return;
    }
    size_t last = so_far->step_count - 1;
    if (last == 0) {
        forget(session);
        snippet_copy(&run->snippet, &run->kept.snippet);
    }
    struct peel peel = *so_far;
    for (size_t i = 0; i < last; i++)
        peel.steps[i] = run->peel.steps[i];
    result_copy(&peel.steps[last], &so_far->steps[last]);
    run->peel = peel;
    run->version++;

    enum verdict verdict = peel.steps[0].verdict;
    bool counts = run->asked || verdict != VERDICT_INVALID;
    storage_set_attempt(&session->storage,
                        counts ? attempt_new(document_text(&session->document), &peel) : NULL);
}

static void show_steps(struct session *session)
{
    const struct live_run *run = &session->run;
    struct text_source source = {document_name(&session->document), &run->snippet};
    struct buf text = {0};
    for (size_t i = 0; i < run->peel.step_count; i++)
        text_peel_step(&text, session->front.style, &source, &run->peel.steps[i], i + 1);
    text_peel_end(&text, session->front.style, &run->peel);
    session_show(session, "peel", &text, true);
}

static void on_done(void *context, const struct error *error)
{
    struct session *session = context;
    struct live_run *run = &session->run;
    run->job = NULL;
    peel_free(&run->coming);
    if (error && (run->finished || run->stamp != run->job_stamp))
        forget(session);
    if (error)
        run->failure = *error;
    run->finished = !error;
    run->version++;
    session->storage.attempt_at = clock_ms() + ATTEMPT_DELAY_MS;
    if (run->asked || (!error && run->peel.steps[0].verdict == VERDICT_ESCAPED))
        storage_record_soon(&session->storage);
    if (!error && run->shows_steps)
        show_steps(session);
}

bool session_run(struct session *session, bool lift_rlimit, struct error *error)
{
    struct live_run *run = &session->run;
    struct request request;
    struct snippet snippet;
    live_run_cancel(session);
    if (!session_request(session, &request, &snippet, error))
        return false;
    /* So that an insight sees the same random numbers as the run. */
    request.settings.seed = session->setup.stateful ? session->setup.seed : session_new_seed();
    request_release(&run->kept);
    request_keep(&run->kept, &request);
    run->job = peel_start(session->run_engine, &request, !lift_rlimit, &run->coming);
    job_listen(run->job, (struct job_listener){on_done, on_step, session});
    run->job_stamp = stamp_of(session);
    run->started_at = clock_ms();
    run->asked = true;
    run->shows_steps = lift_rlimit;
    snippet_free(&snippet);
    return true;
}

void live_run_start(struct session *session)
{
    struct error error;
    if (!session_run(session, false, &error) && !document_is_blank(&session->document))
        session_say(session, TONE_BAD, "%s", error.message);
    session->run.asked = false;
}
