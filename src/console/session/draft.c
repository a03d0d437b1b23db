#include "console/session/draft.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "base/json.h"
#include "console/session/attempts.h"
#include "console/session/store.h"

#define SLOT_LIMIT 256

struct slot {
    struct draft draft;
    json_t *json; /* NULL if it holds none */
};

static double time_of(const struct slot *slot)
{
    return json_number_value(json_object_get(slot->json, "time"));
}

static bool was_ever_used(int number)
{
    char *name = xasprintf("draft-%d.json.lock", number);
    char *path = store_path(name, IGNORE_ERROR);
    bool used = path && access(path, F_OK) == 0;
    free(path);
    free(name);
    return used;
}

/* Locks every slot that no console holds, and at least one. */
static bool take_free_slots(struct slot *slots, size_t *count, struct error *error)
{
    bool ok = true;
    for (int n = 1; ok && n <= SLOT_LIMIT && (*count == 0 || was_ever_used(n)); n++) {
        char *name = xasprintf("draft-%d.json", n);
        int lock = store_lock(name, false, error);
        ok = lock >= 0 || errno == EAGAIN;
        char *path = lock < 0 ? NULL : store_path(name, error);
        if (path)
            slots[(*count)++] = (struct slot){{path, lock}, json_load_file(path, 0, NULL)};
        else
            fd_close(&lock);
        free(name);
    }
    return *count > 0;
}

static bool is_unsaved(const json_t *json)
{
    return strcmp(json_text_at(json, "text"), json_text_at(json, "saved")) != 0;
}

static bool continues(const json_t *json, const struct document *document)
{
    if (document->path)
        return strcmp(json_text_at(json, "path"), document->path) == 0 && is_unsaved(json) &&
               strcmp(json_text_at(json, "saved"), document_text(document)) == 0;
    bool is_starter = !*json_text_at(json, "path") && *json_text_at(json, "text") &&
                      !is_unsaved(json) && !*json_text_at(json, "stdin");
    return !is_starter &&
           (!document->jail || strcmp(json_text_at(json, "jail"), document->jail) == 0);
}

static bool resume(struct document *document, const json_t *json, bool takes_input)
{
    struct editor *editor = &document->editor;
    const char *path = json_text_at(json, "path");
    bool had_file = document->path;
    /* The file also says how its lines end. With no changes of its own, the draft gives way to it.
     */
    bool reread = *path && access(path, F_OK) == 0 && document_open(document, path, IGNORE_ERROR) &&
                  !is_unsaved(json);
    if (!reread && !editor_set(editor, json_text_at(json, "text"), IGNORE_ERROR))
        return false;
    if (!had_file && !reread) {
        editor_forget_changes(editor);
        xreplace(&document->path, *path ? path : NULL);
        xreplace(&document->saved, *path && is_unsaved(json) ? json_text_at(json, "saved") : NULL);
    }
    if (takes_input)
        editor_set(&document->input, json_text_at(json, "stdin"), IGNORE_ERROR);
    size_t at = (size_t)json_integer_value(json_object_get(json, "cursor"));
    bool fits = at <= editor->text.len && (document_text(document)[at] & 0xc0) != 0x80;
    editor->cursor = fits ? at : 0;
    return true;
}

bool draft_open(struct draft *draft, struct document *document, bool takes_input,
                enum draft_found *found, struct error *error)
{
    struct slot slots[SLOT_LIMIT];
    size_t count = 0;
    *found = DRAFT_NONE;
    if (!take_free_slots(slots, &count, error))
        return false;
    struct slot *own = NULL;
    for (struct slot *slot = slots; slot < slots + count; slot++)
        if (slot->json && continues(slot->json, document) && (!own || time_of(slot) > time_of(own)))
            own = slot;
    if (own && resume(document, own->json, takes_input))
        *found = DRAFT_RESUMED;
    else
        own = NULL;

    for (struct slot *slot = slots; slot < slots + count; slot++) {
        bool shelves = slot != own && is_unsaved(slot->json);
        if (shelves && !attempts_add(attempt_new(json_text_at(slot->json, "text"), NULL), error))
            continue;
        if (shelves && *found == DRAFT_NONE)
            *found = DRAFT_SHELVED;
        if (slot != own)
            unlink(slot->draft.path);
        if (!own)
            own = slot;
    }
    for (struct slot *slot = slots; slot < slots + count; slot++) {
        if (slot == own)
            *draft = slot->draft;
        else
            draft_close(&slot->draft);
        json_decref(slot->json);
    }
    return own;
}

bool draft_save(const struct draft *draft, const struct document *document, struct error *error)
{
    if (!draft->path)
        return true;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    json_t *json = json_pack(
        "{sf so so so so sI}", "time", (double)now.tv_sec + (double)now.tv_nsec / 1e9, "text",
        json_text(document_text(document)), "path", json_text(document->path), "saved",
        json_text(document->saved), "stdin", json_text(buf_text(&document->input.text)), "cursor",
        (json_int_t)document->editor.cursor);
    if (document->jail)
        json_object_set_new(json, "jail", json_text(document->jail));
    char *text = json_dumps(json, JSON_COMPACT);
    bool ok =
        text ? save_private(draft->path, &(struct buf){.data = text, .len = strlen(text)}, error)
             : FAIL(error, "out of memory");
    free(text);
    json_decref(json);
    return ok;
}

void draft_close(struct draft *draft)
{
    if (draft->path)
        fd_close(&draft->lock);
    free(draft->path);
    draft->path = NULL;
}
