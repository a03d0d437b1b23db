#include "console/session/live_run.h"

#include "base/clock.h"
#include "console/session/attempts.h"
#include "console/session/own_header.h"
#include "console/session/target_watch.h"
#include "protocol/result_message.h"
#include "render/result_text.h"

/* How long a live verdict must stand to count as an attempt. */
#define ATTEMPT_DELAY_MS 1000

/* Both parts only grow, so the sum differs after any change. */
static uint64_t stamp_of(const struct session *session)
{
    return session->document.editor.revision + session->changes;
}

bool session_is_stale(const struct session *session)
{
    return session->run.stamp != stamp_of(session);
}

bool live_run_is_current(const struct session *session)
{
    return session->run.job && session->run.job_stamp == stamp_of(session);
}

void live_run_cancel(struct session *session)
{
    job_cancel(session->run.job);
    peel_free(&session->run.coming);
    session->run.job = NULL;
    session->run_at = 0;
}

static void forget(struct live_run *run)
{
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
    forget(&session->run);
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
        forget(run);
        snippet_from_text(&run->snippet, document_text(&session->document),
                          session->document.editor.text.len, IGNORE_ERROR);
    }
    struct peel peel = *so_far;
    for (size_t i = 0; i < last; i++)
        peel.steps[i] = run->peel.steps[i];
    result_copy(&peel.steps[last], &so_far->steps[last]);
    run->peel = peel;
    run->version++;

    enum verdict verdict = peel.steps[0].verdict;
    json_decref(session->attempt);
    session->attempt =
        run->asked || verdict != VERDICT_INVALID ? attempt_new(run->snippet.text, &peel) : NULL;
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
        forget(run);
    if (error)
        run->failure = *error;
    run->finished = !error;
    run->version++;
    session->attempt_at = clock_ms() + ATTEMPT_DELAY_MS;
    if (run->asked || (!error && run->peel.steps[0].verdict == VERDICT_ESCAPED))
        session_record(session);
    if (!error && run->shows_steps)
        show_steps(session);
}

bool session_request(struct session *session, struct request *request, struct snippet *snippet,
                     struct error *error)
{
    const struct document *document = &session->document;
    struct run_settings of_header;
    *snippet = (struct snippet){0};
    if (document_is_blank(document))
        return FAIL(error, "there is no snippet yet: type one, or :open a file");
    if (!snippet_from_text(snippet, document_text(document), document->editor.text.len, error))
        return false;
    target_watch_check(session);
    if (!own_header_follow(session, snippet, &of_header, error)) {
        snippet_free(snippet);
        return false;
    }
    *request = session->request;
    request->snippet = snippet;
    request->settings = settings_merge(request->settings, of_header);
    return true;
}

bool session_run(struct session *session, bool lift_rlimit, struct error *error)
{
    struct live_run *run = &session->run;
    struct request request;
    struct snippet snippet;
    live_run_cancel(session);
    if (!session_request(session, &request, &snippet, error))
        return false;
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
