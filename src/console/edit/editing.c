#include "console/edit/editing.h"

#include <string.h>

#include "base/text.h"
#include "console/edit/glyph.h"
#include "console/edit/stand_in.h"
#include "console/edit/syntax.h"
#include "console/edit/wrap.h"

#define INDENT "    "
#define INDENT_WIDTH (sizeof INDENT - 1)

static const char *text_at(const struct editor *editor, size_t at)
{
    return buf_text(&editor->text) + at;
}

static size_t step_right(const struct editor *editor, size_t at)
{
    size_t rest = editor->text.len - at;
    if (editor_break_length(editor, at))
        return at + editor_break_length(editor, at);
    return rest ? at + glyph_at(text_at(editor, at), rest, 0).len : at;
}

/* A glyph never takes in an ASCII character after its first, so one always starts at such. */
static size_t step_left(const struct editor *editor, size_t at)
{
    size_t start = at ? at - 1 : 0;
    if (start > 0 && editor_break_length(editor, start - 1) == 2)
        start--;
    while (start > 0 && *text_at(editor, start) & 0x80)
        start--;
    for (size_t next; (next = step_right(editor, start)) < at;)
        start = next;
    return start;
}

static size_t word_left(const struct editor *editor, size_t at)
{
    for (int in_word = 0; in_word <= 1; in_word++)
        while (at > 0 && text_is_word_byte(*text_at(editor, at - 1)) == in_word)
            at--;
    return at;
}

static size_t word_right(const struct editor *editor, size_t at)
{
    for (int in_word = 0; in_word <= 1; in_word++)
        while (at < editor->text.len && text_is_word_byte(*text_at(editor, at)) == in_word)
            at++;
    return at;
}

static void move_rows(struct editor *editor, int rows, int width)
{
    size_t start = wrap_row_start(editor, editor->cursor, width);
    if (!editor->goal)
        editor->goal = 1 + glyph_width(text_at(editor, start), editor->cursor - start);
    editor->cursor =
        wrap_place(editor, wrap_step(editor, start, rows, width), editor->goal - 1, width);
    editor_end_step(editor);
}

void editing_jump(struct editor *editor, size_t at)
{
    editor->cursor = at;
    editor->goal = 0;
    editor->cut_revision = 0;
    editor_end_step(editor);
}

void editing_move(struct editor *editor, enum motion motion, int page, int width)
{
    const int lines[MOTION_COUNT] = {
        [MOTION_UP] = -1, [MOTION_DOWN] = 1, [MOTION_PAGE_UP] = -page, [MOTION_PAGE_DOWN] = page};
    static size_t (*const steps[MOTION_COUNT])(const struct editor *, size_t) = {
        [MOTION_LEFT] = step_left,         [MOTION_RIGHT] = step_right,
        [MOTION_WORD_LEFT] = word_left,    [MOTION_WORD_RIGHT] = word_right,
        [MOTION_HOME] = editor_line_start, [MOTION_END] = editor_line_end,
    };
    editor->cut_revision = 0;
    if (steps[motion])
        editing_jump(editor, steps[motion](editor, editor->cursor));
    else if (motion == MOTION_TOP || motion == MOTION_BOTTOM)
        editing_jump(editor, motion == MOTION_TOP ? 0 : editor->text.len);
    else
        move_rows(editor, lines[motion], width);
}

void editing_selection(const struct editor *editor, size_t *from, size_t *to)
{
    size_t mark = editor->selecting ? editor->mark : editor->cursor;
    *from = mark < editor->cursor ? mark : editor->cursor;
    *to = mark < editor->cursor ? editor->cursor : mark;
}

static bool insert(struct editor *editor, const char *text, struct error *error)
{
    size_t from;
    size_t to;
    editing_selection(editor, &from, &to);
    return editor_replace(editor, from, to, text, strlen(text), error);
}

static bool leaves_its_block(const char *statement)
{
    static const char *const words[] = {"return", "pass", "raise", "break", "continue"};
    for (size_t i = 0; i < ARRAY_LEN(words); i++)
        if (text_starts_with(statement, words[i]) &&
            !text_is_word_byte(statement[strlen(words[i])]))
            return true;
    return false;
}

static bool newline(struct editor *editor, struct error *error)
{
    size_t from;
    size_t to;
    editing_selection(editor, &from, &to);
    size_t start = editor_line_start(editor, from);
    const char *line = text_at(editor, start);
    size_t indent = strspn(line, " \t");
    struct syntax state = syntax_state_at(&editor->scanned, text_at(editor, 0), from);

    struct buf text = {0};
    buf_putc(&text, '\n');
    bool blank = indent >= from - start;
    buf_add(&text, line, blank ? from - start : indent);
    size_t level = *line == '\t' ? 1 : INDENT_WIDTH;
    bool in_code = !blank && !state.quote;
    if (in_code && state.last && strchr(":([{", state.last))
        buf_puts(&text, *line == '\t' ? "\t" : INDENT);
    else if (in_code && state.depth == 0 && indent >= level && leaves_its_block(line + indent))
        buf_truncate(&text, text.len - level);
    /* A line that held only its indentation is left empty. */
    bool ok = editor_replace(editor, blank && !state.quote ? start : from, to, text.data, text.len,
                             error);
    buf_free(&text);
    return ok;
}

static bool erase(struct editor *editor, bool forward, struct error *error)
{
    size_t from;
    size_t to;
    editing_selection(editor, &from, &to);
    size_t column = from - editor_line_start(editor, from);
    if (from == to && forward)
        to = step_right(editor, to);
    else if (from == to && column > 0 && strspn(text_at(editor, from - column), " ") >= column)
        from -= (column - 1) % INDENT_WIDTH + 1;
    else if (from == to)
        from = step_left(editor, from);
    return editor_replace(editor, from, to, "", 0, error);
}

/* Appends one line as `edit` leaves it. */
static void rewrite_line(struct buf *out, const char *line, size_t len, enum edit edit)
{
    size_t indent = strspn(line, " \t");
    size_t skipped = 0;
    if (edit == EDIT_INDENT && len > 0) {
        buf_puts(out, *line == '\t' ? "\t" : INDENT);
    } else if (edit == EDIT_DEDENT) {
        size_t spaces = strspn(line, " ");
        skipped = *line == '\t' ? 1 : spaces < INDENT_WIDTH ? spaces : INDENT_WIDTH;
    } else if (edit == EDIT_COMMENT && indent < len) {
        bool commented = line[indent] == '#';
        buf_add(out, line, indent);
        buf_puts(out, commented ? "" : "# ");
        skipped = indent + (commented ? 1U + (line[indent + 1] == ' ') : 0);
    }
    buf_add(out, line + skipped, len - skipped);
}

/* Changes every line that the selection or the cursor touches. */
static bool rewrite_lines(struct editor *editor, enum edit edit, struct error *error)
{
    size_t from;
    size_t to;
    editing_selection(editor, &from, &to);
    bool selected = from < to;
    if (selected && editor_line_start(editor, to) == to)
        to = step_left(editor, to);
    from = editor_line_start(editor, from);
    to = editor_line_end(editor, to);
    size_t after_cursor = selected ? 0 : to - editor->cursor;

    struct buf text = {0};
    for (size_t at = from, end; at <= to; at = end < to ? step_right(editor, end) : to + 1) {
        end = editor_line_end(editor, at);
        rewrite_line(&text, text_at(editor, at), end - at, edit);
        buf_add(&text, text_at(editor, end), end < to ? editor_break_length(editor, end) : 0);
    }
    bool ok = editor_replace(editor, from, to, buf_text(&text), text.len, error);
    if (ok) {
        editor->cursor -= after_cursor < text.len ? after_cursor : text.len;
        editor->mark = from;
        editor->selecting = selected;
    }
    buf_free(&text);
    return ok;
}

static bool indent(struct editor *editor, struct error *error)
{
    size_t start = editor_line_start(editor, editor->cursor);
    if (editor->selecting)
        return rewrite_lines(editor, EDIT_INDENT, error);
    size_t column = (size_t)glyph_width(text_at(editor, start), editor->cursor - start);
    const char *spaces = INDENT;
    return insert(editor, *text_at(editor, start) == '\t' ? "\t" : spaces + column % INDENT_WIDTH,
                  error);
}

static bool transpose(struct editor *editor, struct error *error)
{
    size_t middle = editor->cursor;
    size_t start = editor_line_start(editor, middle);
    if (middle > start && middle == editor_line_end(editor, middle))
        middle = step_left(editor, middle);
    if (middle == start)
        return true;
    size_t from = step_left(editor, middle);
    size_t to = step_right(editor, middle);
    struct buf text = {0};
    buf_add(&text, text_at(editor, middle), to - middle);
    buf_add(&text, text_at(editor, from), middle - from);
    bool ok = editor_replace(editor, from, to, text.data, text.len, error);
    buf_free(&text);
    return ok;
}

/* Cuts that follow one another gather in the clipboard, in the order of the text. */
static void copy(struct editor *editor, size_t from, size_t to)
{
    struct buf joined = {0};
    bool adds = editor->cut_revision == editor->revision && !editor->selecting;
    const char *earlier = adds ? buf_text(&editor->clipboard) : "";
    bool backward = from < editor->cursor;
    buf_puts(&joined, backward ? "" : earlier);
    buf_add(&joined, text_at(editor, from), to - from);
    buf_puts(&joined, backward ? earlier : "");
    buf_free(&editor->clipboard);
    editor->clipboard = joined;
    editor->selecting = false;
}

static bool cut(struct editor *editor, enum edit edit, struct error *error)
{
    size_t from = editor->cursor;
    size_t to = from;
    if (edit == EDIT_COPY || (edit == EDIT_CUT && editor->selecting))
        editing_selection(editor, &from, &to);
    else if (edit == EDIT_CUT)
        from = word_left(editor, from);
    else if (edit == EDIT_CUT_WORD)
        to = word_right(editor, to);
    else if (edit == EDIT_CUT_TO_START)
        from = editor_line_start(editor, from);
    else
        to = editor_break_length(editor, to) ? step_right(editor, to) : editor_line_end(editor, to);
    if (from == to)
        return true;
    copy(editor, from, to);
    if (edit == EDIT_COPY)
        return true;
    bool ok = editor_replace(editor, from, to, "", 0, error);
    editor->cut_revision = editor->revision;
    return ok;
}

static bool apply(struct editor *editor, enum edit edit, struct error *error)
{
    switch (edit) {
    case EDIT_NEWLINE:
        return newline(editor, error);
    case EDIT_BACKSPACE:
    case EDIT_DELETE:
        return erase(editor, edit == EDIT_DELETE, error);
    case EDIT_INDENT:
        return indent(editor, error);
    case EDIT_DEDENT:
    case EDIT_COMMENT:
        return rewrite_lines(editor, edit, error);
    case EDIT_TRANSPOSE:
        return transpose(editor, error);
    case EDIT_SELECT:
        editor->selecting = !editor->selecting;
        editor->mark = editor->cursor;
        return true;
    case EDIT_YANK:
        return insert(editor, buf_text(&editor->clipboard), error);
    case EDIT_UNDO:
        return editor_undo(editor) || FAIL(error, "there is nothing to undo");
    case EDIT_REDO:
        return editor_redo(editor) || FAIL(error, "there is nothing to redo");
    default:
        return cut(editor, edit, error);
    }
}

/* The change that the next one would be undone with; NULL if there is none. */
static const struct text_change *open_change(const struct editor *editor)
{
    return editor->joining ? &editor->changes[editor->done - 1] : NULL;
}

bool editing_apply(struct editor *editor, enum edit edit, struct error *error)
{
    const struct text_change *last = open_change(editor);
    bool erasing = edit == EDIT_BACKSPACE || edit == EDIT_DELETE;
    if (!erasing || (last && *last->inserted))
        editor_end_step(editor);
    bool ok = apply(editor, edit, error);
    if (!erasing)
        editor_end_step(editor);
    return ok;
}

bool editing_type(struct editor *editor, const char *character, struct error *error)
{
    const struct text_change *last = open_change(editor);
    if (last && (!*last->inserted || (*last->inserted == ' ' && *character != ' ')))
        editor_end_step(editor);
    struct buf text = {0};
    stand_ins_from_bytes(&text, character, strlen(character), true);
    bool ok = insert(editor, buf_text(&text), error);
    buf_free(&text);
    return ok;
}

bool editing_insert_bytes(struct editor *editor, const char *bytes, size_t len,
                          bool returns_end_lines, struct error *error)
{
    struct buf text = {0};
    stand_ins_from_bytes(&text, bytes, len, returns_end_lines);
    editor_end_step(editor);
    bool ok = insert(editor, buf_text(&text), error);
    editor_end_step(editor);
    /* The cursor has no place between the two halves of a line end. */
    editor->cursor += editor->cursor > 0 && editor_break_length(editor, editor->cursor - 1) == 2;
    buf_free(&text);
    return ok;
}

bool editing_paste(struct editor *editor, const char *bytes, size_t len, struct error *error)
{
    struct buf lines = {0};
    for (size_t at = utf8_mark_length(bytes, len); at < len; at++)
        if (bytes[at] != '\r' || at + 1 == len || bytes[at + 1] != '\n')
            buf_putc(&lines, (char)(bytes[at] == '\r' ? '\n' : bytes[at]));
    bool ok = editing_insert_bytes(editor, buf_text(&lines), lines.len, true, error);
    buf_free(&lines);
    return ok;
}
