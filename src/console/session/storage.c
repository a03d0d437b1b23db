#include "console/session/storage.h"

#include "base/clock.h"
#include "console/session/attempts.h"

#define DRAFT_DELAY_MS 200
#define COLLECT_DELAY_MS 20

/* Once is enough: the next keystroke would fail in the same way. */
void storage_fail(struct storage *storage, const struct error *error)
{
    if (!storage->failed)
        front_say(storage->front, TONE_WARN, "Drafts and history are not kept: %s", error->message);
    storage->failed = true;
}

static void save_draft(struct storage *storage)
{
    struct error error;
    if (!draft_save(&storage->draft, storage->document, &error))
        storage_fail(storage, &error);
    storage->draft_at = 0;
}

/* What a child could not write is tried again here, where the cause can be said. */
static void collect(struct storage *storage, bool wait)
{
    struct error error;
    if (!background_collect(&storage->draft_writer, wait))
        save_draft(storage);
    if (!background_collect(&storage->attempt_writer, wait) &&
        !attempts_add(json_incref(storage->attempt_written), &error))
        storage_fail(storage, &error);
}

void storage_set_attempt(struct storage *storage, json_t *attempt)
{
    json_decref(storage->attempt);
    storage->attempt = attempt;
}

void storage_record(struct storage *storage)
{
    struct error error;
    collect(storage, true);
    if (storage->attempt && !attempts_add(storage->attempt, &error))
        storage_fail(storage, &error);
    storage->attempt = NULL;
    storage->attempt_at = 0;
}

static bool write_attempt(void *attempt)
{
    return attempts_add(attempt, IGNORE_ERROR);
}

void storage_record_soon(struct storage *storage)
{
    if (!storage->attempt)
        return;
    if (storage->attempt_writer.child ||
        !background_start(&storage->attempt_writer, write_attempt, storage->attempt)) {
        storage_record(storage);
        return;
    }
    json_decref(storage->attempt_written);
    storage->attempt_written = storage->attempt;
    storage->attempt = NULL;
}

void storage_put_aside(struct storage *storage)
{
    const struct document *document = storage->document;
    storage_record(storage);
    if (!document_is_blank(document) && document_is_modified(document))
        storage->attempt = attempt_new(document_text(document), NULL);
    storage_record(storage);
}

void storage_flush(struct storage *storage)
{
    storage_record(storage);
    save_draft(storage);
}

void storage_note_draft(struct storage *storage)
{
    /* A large text takes long enough to write that it is written less often. */
    size_t delay = DRAFT_DELAY_MS + storage->document->editor.text.len / KIB;
    if (!storage->draft_at)
        storage->draft_at = clock_ms() + (double)delay;
}

static bool write_draft(void *context)
{
    const struct storage *storage = context;
    return draft_save(&storage->draft, storage->document, IGNORE_ERROR);
}

double storage_tick(struct storage *storage, double now)
{
    collect(storage, false);
    if (storage->attempt_at && storage->attempt_at <= now) {
        storage_record_soon(storage);
        storage->attempt_at = 0;
    }
    if (storage->draft_at && storage->draft_at <= now && !storage->draft_writer.child) {
        storage->draft_at = 0;
        if (storage->draft.path && !background_start(&storage->draft_writer, write_draft, storage))
            save_draft(storage);
    }
    if (storage->draft_writer.child || storage->attempt_writer.child)
        return now + COLLECT_DELAY_MS;
    return storage->draft_at && (!storage->attempt_at || storage->draft_at < storage->attempt_at)
               ? storage->draft_at
               : storage->attempt_at;
}

void storage_close(struct storage *storage)
{
    json_decref(storage->attempt);
    json_decref(storage->attempt_written);
    draft_close(&storage->draft);
}
