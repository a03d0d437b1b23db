#include "console/edit/editor.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

/* Past this, the older half of the steps can no longer be undone. */
#define UNDO_LIMIT (32 * MIB)

static void splice(struct editor *editor, size_t at, size_t removed, const char *text)
{
    struct buf *buf = &editor->text;
    size_t len = strlen(text);
    size_t tail = buf->len - at - removed;
    if (len > removed)
        buf_add(buf, text, len - removed);
    if (buf->data) {
        memmove(buf->data + at + len, buf->data + at + removed, tail);
        memmove(buf->data + at, text, len);
        buf_truncate(buf, at + len + tail);
    }
    syntax_cache_cut(&editor->scanned, at);
    editor->cursor = at + len;
    editor->revision++;
    editor->selecting = false;
    editor->goal = 0;
}

static size_t weight(const struct text_change *change)
{
    return sizeof *change + strlen(change->removed) + strlen(change->inserted);
}

static void drop_changes(struct editor *editor, size_t from, size_t to)
{
    if (from == to)
        return;
    for (size_t i = from; i < to; i++) {
        editor->change_bytes -= weight(&editor->changes[i]);
        free(editor->changes[i].removed);
        free(editor->changes[i].inserted);
    }
    memmove(editor->changes + from, editor->changes + to,
            (editor->change_count - to) * sizeof *editor->changes);
    editor->change_count -= to - from;
}

static void record(struct editor *editor, const struct text_change *change)
{
    drop_changes(editor, editor->done, editor->change_count);
    if (editor->change_bytes > UNDO_LIMIT) {
        size_t kept_from = editor->change_count / 2;
        while (kept_from > 0 && editor->changes[kept_from].joined)
            kept_from--;
        drop_changes(editor, 0, kept_from);
    }
    *ARRAY_PUSH(editor->changes, editor->change_count) = *change;
    editor->change_bytes += weight(change);
    editor->done = editor->change_count;
    editor->joining = true;
}

bool editor_replace(struct editor *editor, size_t from, size_t to, const char *text, size_t len,
                    struct error *error)
{
    const char *old = buf_text(&editor->text) + from;
    if (editor->text.len - (to - from) + len > FILE_INPUT_LIMIT)
        return FAIL(error, "that would take the snippet past its limit of %zu MiB",
                    FILE_INPUT_LIMIT / MIB);
    if (len == to - from && memcmp(old, text, len) == 0) {
        editor->cursor = to;
        editor->selecting = false;
        return true;
    }
    struct text_change change = {.at = from,
                                 .removed = xmemdup(old, to - from),
                                 .inserted = xmemdup(text, len),
                                 .cursor = editor->cursor,
                                 .joined = editor->joining};
    splice(editor, from, to - from, change.inserted);
    record(editor, &change);
    return true;
}

bool editor_set(struct editor *editor, const char *text, struct error *error)
{
    editor_end_step(editor);
    if (!editor_replace(editor, 0, editor->text.len, text, strlen(text), error))
        return false;
    editor_end_step(editor);
    editor->cursor = 0;
    return true;
}

void editor_end_step(struct editor *editor)
{
    editor->joining = false;
}

bool editor_undo(struct editor *editor)
{
    editor_end_step(editor);
    if (editor->done == 0)
        return false;
    do {
        const struct text_change *change = &editor->changes[--editor->done];
        splice(editor, change->at, strlen(change->inserted), change->removed);
        editor->cursor = change->cursor;
    } while (editor->done > 0 && editor->changes[editor->done].joined);
    return true;
}

bool editor_redo(struct editor *editor)
{
    editor_end_step(editor);
    if (editor->done == editor->change_count)
        return false;
    do {
        const struct text_change *change = &editor->changes[editor->done++];
        splice(editor, change->at, strlen(change->removed), change->inserted);
    } while (editor->done < editor->change_count && editor->changes[editor->done].joined);
    return true;
}

void editor_forget_changes(struct editor *editor)
{
    drop_changes(editor, 0, editor->change_count);
    editor->done = 0;
    editor_end_step(editor);
}

size_t editor_line_start(const struct editor *editor, size_t at)
{
    const char *text = buf_text(&editor->text);
    const char *newline = memrchr(text, '\n', at);
    const char *start = newline ? newline + 1 : text;
    const char *carriage_return = memrchr(start, '\r', (size_t)(text + at - start));
    return (size_t)((carriage_return ? carriage_return + 1 : start) - text);
}

size_t editor_line_end(const struct editor *editor, size_t at)
{
    return at + strcspn(buf_text(&editor->text) + at, "\r\n");
}

size_t editor_break_length(const struct editor *editor, size_t at)
{
    const char *text = buf_text(&editor->text) + at;
    return *text == '\r' ? 1U + (text[1] == '\n') : *text == '\n';
}

int editor_line_of(const struct editor *editor, size_t at)
{
    const char *text = buf_text(&editor->text);
    const char *end = text + at;
    int line = 1 + (int)bytes_count(text, at, 0xff, '\n');
    for (const char *from = text; (from = memchr(from, '\r', (size_t)(end - from))); from++)
        line += from[1] != '\n';
    return line;
}

size_t editor_place(const struct editor *editor, int line, int column)
{
    size_t at = 0;
    size_t end = editor_line_end(editor, 0);
    for (; line > 1 && end < editor->text.len; line--) {
        at = end + editor_break_length(editor, end);
        end = editor_line_end(editor, at);
    }
    for (uint32_t ignored; column > 1 && at < end; column--)
        at += utf8_next(editor->text.data + at, end - at, &ignored);
    return at;
}

void editor_free(struct editor *editor)
{
    editor_forget_changes(editor);
    free(editor->changes);
    buf_free(&editor->text);
    buf_free(&editor->clipboard);
    *editor = (struct editor){0};
}
