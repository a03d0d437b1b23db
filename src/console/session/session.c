#include "console/session/session.h"

#include <math.h>

#include "base/clock.h"
#include "policy/dead_entries.h"

#define TYPING_PAUSE_MS 150

static void warn_of_dead_entry(void *session, const char *message)
{
    session_say(session, TONE_WARN, "Warning: %s", message);
}

void session_warn_of_policy(struct session *session)
{
    const struct strlist *warnings = &session->setup.base->dead;
    if (warnings->count > 1)
        session_say(session, TONE_WARN, "Warning 1 of %zu (:warnings lists them): %s",
                    warnings->count, warnings->items[0]);
    else if (warnings->count)
        warn_of_dead_entry(session, warnings->items[0]);
}

void session_open(struct session *session, const struct session_options *options)
{
    *session = (struct session){
        .engine = options->engine,
        .run_engine = options->run_engine,
        .dialogue.engine = options->dialogue_engine,
        .storage = {.document = &session->document, .front = &session->front},
        .target_watch = {.setup = &session->setup, .front = &session->front},
        .play.folder = xstrdup_or_null(options->levels_folder),
        .corpus = {.setup = &session->setup, .folder = xstrdup_or_null(options->corpus_folder)},
    };
    run_setup_open(&session->setup, options->request.policy, options->profile, options->rules);
    document_suit(&session->document, session->setup.policy);
    session->setup.settings = options->request.settings;
    run_setup_give_input(&session->setup, options->input, &session->document.input);
    dead_entries_listen(warn_of_dead_entry, session);
}

void session_say(struct session *session, enum tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    front_vsay(&session->front, tone, format, args);
    va_end(args);
}

void session_show(struct session *session, const char *title, struct buf *text, bool late)
{
    session_offer(session, title, text, late, &(struct choices){0});
}

void session_offer(struct session *session, const char *title, struct buf *text, bool late,
                   struct choices *choices)
{
    last_page_set(&session->page, buf_text(text), choices);
    session->front.show(session->front.context, title, buf_text(text), late);
    buf_free(text);
}

static void notice_changes(struct session *session, double now)
{
    bool edited = session->pacing.seen_revision != document_revision(&session->document);
    if (!edited && session->pacing.seen_changes == session->setup.changes)
        return;
    session->pacing.seen_revision = document_revision(&session->document);
    session->pacing.pause_at = edited ? now + TYPING_PAUSE_MS : session->pacing.pause_at;
    session->pacing.seen_changes = session->setup.changes;
    storage_note_draft(&session->storage);
    if (live_run_is_current(session))
        return;
    live_run_cancel(session);
    session->pacing.run_at = session->pacing.live ? now + (edited ? TYPING_PAUSE_MS : 0) : 0;
    /* What was on the screen only between two keystrokes is no attempt. */
    if (edited && !session->run.asked)
        storage_set_attempt(&session->storage, NULL);
    storage_record_soon(&session->storage);
    if (document_is_blank(&session->document))
        live_run_clear(session);
}

int session_tick(struct session *session)
{
    double now = clock_ms();
    double look_at = target_watch_tick(&session->target_watch, now);
    document_suit(&session->document, session->setup.policy);
    notice_changes(session, now);
    double store_at = storage_tick(&session->storage, now);
    if (session->pacing.run_at && session->pacing.run_at <= now)
        live_run_start(session);
    if (session->pacing.pause_at <= now)
        session->pacing.pause_at = 0;
    insights_tick(session);
    double send_at = dialogue_tick(session, now);
    play_judge(session);
    session_hunt_tick(session);

    const double times[] = {session->pacing.run_at, session->pacing.pause_at, store_at, look_at,
                            send_at};
    double next = INFINITY;
    for (size_t i = 0; i < ARRAY_LEN(times); i++)
        next = times[i] ? fmin(next, times[i]) : next;
    return isinf(next) ? -1 : (int)ceil(next - now);
}

bool session_is_busy(const struct session *session)
{
    return session->job.kind || session->run.job;
}

bool session_stop(struct session *session)
{
    const struct job_kind *kind = session->job.kind;
    insights_cancel(&session->insights);
    completion_cancel(&session->completion);
    if (!session_is_busy(session))
        return false;
    if (kind)
        session_end_job(session, kind->keeps_best);
    else
        live_run_cancel(session);
    if (!kind || !kind->keeps_best)
        session_say(session, TONE_WARN, "Stopped %s.", kind ? kind->name : "the run");
    return true;
}

void session_close(struct session *session)
{
    dead_entries_listen(NULL, NULL);
    session_end_job(session, false);
    session_hunt_drop(&session->hunt);
    live_run_clear(session);
    dialogue_free(&session->dialogue);
    insights_free(&session->insights);
    play_free(&session->play);
    completion_cancel(&session->completion);
    last_page_free(&session->page);
    storage_close(&session->storage);
    session_corpus_free(&session->corpus);
    document_free(&session->document);
    run_setup_free(&session->setup);
}
