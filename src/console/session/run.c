#include "console/session/run.h"

#include "base/clock.h"
#include "console/session/attempts.h"
#include "report/text.h"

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

bool run_is_current(const struct session *session)
{
    return session->run.job && session->run.job_stamp == stamp_of(session);
}

void run_cancel(struct session *session)
{
    peel_cancel(session->run.job);
    session->run.job = NULL;
    session->run_at = 0;
}

static void forget(struct run *run)
{
    peel_free(&run->peel);
    snippet_free(&run->snippet);
    run->failure.message[0] = '\0';
    run->finished = false;
    run->stamp = run->job_stamp;
    run->version++;
}

void run_clear(struct session *session)
{
    run_cancel(session);
    forget(&session->run);
}

static void copy_result(struct result *to, const struct result *from)
{
    *to = *from;
    to->events = NULL;
    to->breaches = NULL;
    to->notes = NULL;
    to->event_count = to->breach_count = to->note_count = 0;
    to->out = to->err = (struct buf){0};
    to->answer = NULL;
    for (size_t i = 0; i < from->event_count; i++) {
        struct event *event = ARRAY_PUSH(to->events, to->event_count);
        *event = from->events[i];
        event->detail = xstrdup(event->detail);
    }
    for (size_t i = 0; i < from->breach_count; i++)
        result_add_breach(to, from->breaches[i].kind, from->breaches[i].detail);
    for (size_t i = 0; i < from->note_count; i++)
        result_add_note(to, from->notes[i].kind, from->notes[i].detail);
    buf_add(&to->out, from->out.data, from->out.len);
    buf_add(&to->err, from->err.data, from->err.len);
    if (from->syntax_error.message)
        to->syntax_error.message = xstrdup(from->syntax_error.message);
    to->profile = xstrdup(from->profile);
    to->rules = xstrdup(from->rules);
}

static void on_step(void *context, const struct peel *so_far)
{
    struct session *session = context;
    struct run *run = &session->run;
    struct error ignored;
    if (!run_is_current(session)) {
        run_cancel(session);
        return;
    }
    size_t last = so_far->step_count - 1;
    if (last == 0) {
        forget(run);
        snippet_from_text(&run->snippet, document_text(&session->document),
                          session->document.editor.text.len, &ignored);
    }
    struct peel peel = *so_far;
    for (size_t i = 0; i < last; i++)
        peel.steps[i] = run->peel.steps[i];
    copy_result(&peel.steps[last], &so_far->steps[last]);
    run->peel = peel;
    run->version++;

    enum verdict verdict = peel.steps[0].verdict;
    json_decref(session->attempt);
    session->attempt =
        run->asked || verdict != VERDICT_INVALID ? attempt_new(run->snippet.text, &peel) : NULL;
}

static void show_steps(struct session *session)
{
    const struct run *run = &session->run;
    struct text_source source = {document_name(&session->document), &run->snippet};
    struct buf text = {0};
    for (size_t i = 0; i < run->peel.step_count; i++)
        text_peel_step(&text, session->front.style, &source, &run->peel.steps[i], i + 1);
    text_peel_end(&text, session->front.style, &run->peel);
    session_show(session, "peel", &text, true);
}

static void on_done(void *context, struct peel *peel, const struct error *error)
{
    struct session *session = context;
    struct run *run = &session->run;
    run->job = NULL;
    if (!peel && (run->finished || run->stamp != run->job_stamp))
        forget(run);
    if (!peel)
        run->failure = *error;
    run->finished = peel;
    run->version++;
    session->attempt_at = clock_ms() + ATTEMPT_DELAY_MS;
    if (run->asked || (peel && peel->steps[0].verdict == VERDICT_ESCAPED))
        session_record(session);
    if (peel && run->shows_steps)
        show_steps(session);
}

bool session_request(struct session *session, struct request *request, struct snippet *snippet,
                     struct error *error)
{
    const struct document *document = &session->document;
    *request = session->settings;
    request->snippet = snippet;
    *snippet = (struct snippet){0};
    if (document_is_blank(document))
        return FAIL(error, "there is no snippet yet: type one, or :open a file");
    return snippet_from_text(snippet, document_text(document), document->editor.text.len, error);
}

bool session_run(struct session *session, bool lift_rlimit, struct error *error)
{
    struct run *run = &session->run;
    struct request request;
    struct snippet snippet;
    run_cancel(session);
    if (!session_request(session, &request, &snippet, error))
        return false;
    run->job = peel_start(session->run_engine, &request,
                          &(struct peel_options){!lift_rlimit, on_step, session}, on_done);
    run->job_stamp = stamp_of(session);
    run->started_at = clock_ms();
    run->asked = true;
    run->shows_steps = lift_rlimit;
    snippet_free(&snippet);
    return true;
}

void run_live(struct session *session)
{
    struct error ignored;
    session_run(session, false, &ignored);
    session->run.asked = false;
}
