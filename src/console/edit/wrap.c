#include "console/edit/wrap.h"

#include <string.h>

#include "console/edit/glyph.h"

/* A longer line is wrapped in parts of this size, so that no key costs a pass over all of it. */
#define PART (16 * KIB)

static size_t character_start(const struct editor *editor, size_t at)
{
    while ((buf_text(&editor->text)[at] & 0xc0) == 0x80)
        at--;
    return at;
}

/* Where the part that has this place starts, and where it ends. */
static void find_part(const struct editor *editor, size_t at, size_t *from, size_t *to)
{
    const char *text = buf_text(&editor->text);
    size_t line = editor_line_start(editor, at);
    size_t nominal = at - (at - line) % PART;
    if (nominal + PART < editor->text.len && character_start(editor, nominal + PART) <= at)
        nominal += PART;
    *from = character_start(editor, nominal);
    size_t limit = nominal + PART < editor->text.len ? character_start(editor, nominal + PART)
                                                     : editor->text.len;
    const char *end = memchr(text + at, '\n', limit - at);
    const char *sooner = memchr(text + at, '\r', end ? (size_t)(end - text) - at : limit - at);
    end = sooner ? sooner : end;
    *to = end ? (size_t)(end - text) : limit;
}

static size_t fill_row(const struct editor *editor, size_t row, size_t limit, int width)
{
    const char *text = buf_text(&editor->text) + row;
    size_t fit = glyph_fit(text, limit - row, width);
    return row + (fit || row == limit ? fit : glyph_at(text, limit - row, 0).len);
}

static bool ends_line(const struct editor *editor, size_t at)
{
    return at == editor->text.len || editor_break_length(editor, at);
}

size_t wrap_row_start(const struct editor *editor, size_t at, int width)
{
    size_t row;
    size_t limit;
    /* The end of a line is in the row of the last character. */
    at -= ends_line(editor, at) && at > editor_line_start(editor, at);
    find_part(editor, character_start(editor, at), &row, &limit);
    for (size_t end; (end = fill_row(editor, row, limit, width)) <= at && end < limit;)
        row = end;
    return row;
}

size_t wrap_row_end(const struct editor *editor, size_t row, int width)
{
    size_t from;
    size_t limit;
    find_part(editor, row, &from, &limit);
    return fill_row(editor, row, limit, width);
}

size_t wrap_step(const struct editor *editor, size_t row, int rows, int width)
{
    for (; rows < 0 && row > 0; rows++) {
        bool after_crlf = row > 1 && editor_break_length(editor, row - 2) == 2;
        row = wrap_row_start(editor, row - 1 - after_crlf, width);
    }
    for (size_t end; rows > 0 && (end = wrap_row_end(editor, row, width)) < editor->text.len;
         rows--)
        row = end + editor_break_length(editor, end);
    return row;
}

size_t wrap_place(const struct editor *editor, size_t row, int column, int width)
{
    const char *text = buf_text(&editor->text) + row;
    size_t end = wrap_row_end(editor, row, width);
    int last = glyph_width(text, end - row) - !ends_line(editor, end);
    return row + glyph_fit(text, end - row, column < last ? column : last);
}
