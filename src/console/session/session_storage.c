/* The part of session.h that keeps the draft and the history. */
#include "console/session/session.h"

#include "base/clock.h"
#include "console/session/attempts.h"

#define DRAFT_DELAY_MS 200
#define COLLECT_DELAY_MS 20

/* Once is enough: the next keystroke would fail in the same way. */
static void check_stored(struct session *session, bool ok, const struct error *error)
{
    if (!ok && !session->store_failed)
        session_say(session, TONE_WARN, "Drafts and history are not kept: %s", error->message);
    session->store_failed |= !ok;
}

static void save_draft(struct session *session)
{
    struct error error;
    check_stored(session, draft_save(&session->draft, &session->document, &error), &error);
    session->draft_at = 0;
}

/* What a child could not write is tried again here, where the cause can be said. */
static void collect(struct session *session, bool wait)
{
    struct error error;
    if (!background_collect(&session->draft_writer, wait))
        save_draft(session);
    if (!background_collect(&session->attempt_writer, wait))
        check_stored(session, attempts_add(json_incref(session->attempt_written), &error), &error);
}

void session_record(struct session *session)
{
    struct error error;
    collect(session, true);
    if (session->attempt)
        check_stored(session, attempts_add(session->attempt, &error), &error);
    session->attempt = NULL;
    session->attempt_at = 0;
}

static bool write_attempt(void *attempt)
{
    return attempts_add(attempt, IGNORE_ERROR);
}

void session_record_soon(struct session *session)
{
    if (!session->attempt)
        return;
    if (session->attempt_writer.child ||
        !background_start(&session->attempt_writer, write_attempt, session->attempt)) {
        session_record(session);
        return;
    }
    json_decref(session->attempt_written);
    session->attempt_written = session->attempt;
    session->attempt = NULL;
}

void session_put_aside(struct session *session)
{
    const struct document *document = &session->document;
    session_record(session);
    if (!document_is_blank(document) && document_is_modified(document))
        session->attempt = attempt_new(document_text(document), NULL);
    session_record(session);
}

void session_flush(struct session *session)
{
    session_record(session);
    save_draft(session);
}

void session_note_draft(struct session *session)
{
    /* A large text takes long enough to write that it is written less often. */
    size_t delay = DRAFT_DELAY_MS + session->document.editor.text.len / KIB;
    if (!session->draft_at)
        session->draft_at = clock_ms() + (double)delay;
}

static bool write_draft(void *context)
{
    const struct session *session = context;
    return draft_save(&session->draft, &session->document, IGNORE_ERROR);
}

double session_store_due(struct session *session, double now)
{
    collect(session, false);
    if (session->attempt_at && session->attempt_at <= now) {
        session_record_soon(session);
        session->attempt_at = 0;
    }
    if (session->draft_at && session->draft_at <= now && !session->draft_writer.child) {
        session->draft_at = 0;
        if (session->draft.path && !background_start(&session->draft_writer, write_draft, session))
            save_draft(session);
    }
    if (session->draft_writer.child || session->attempt_writer.child)
        return now + COLLECT_DELAY_MS;
    return session->draft_at && (!session->attempt_at || session->draft_at < session->attempt_at)
               ? session->draft_at
               : session->attempt_at;
}
