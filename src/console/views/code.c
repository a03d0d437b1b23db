#include "console/views/code.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/edit/glyph.h"
#include "console/edit/wrap.h"

/* Bytes past the last row, enough to tell what the last word on show is. */
#define LOOK_AHEAD 20

struct row {
    size_t from;
    size_t to;
};

struct drawing {
    const struct code_view *view;
    const struct editor *editor;
    const struct findings *findings;
    unsigned char *kinds; /* an enum syntax_kind for each byte from `kinds_at` on */
    size_t kinds_at;

    int line;
    int characters; /* of that line, that are drawn or scrolled off */
    attr_t mark;    /* of the finding whose word is being drawn */
};

/* Up to one more than fit. */
static int list_rows(const struct code_view *view, const struct editor *editor, struct row *rows)
{
    int count = 0;
    for (size_t from = view->top; count <= view->height;) {
        size_t to = wrap_row_end(editor, from, view->width);
        rows[count++] = (struct row){from, to};
        if (to == editor->text.len)
            break;
        from = to + editor_break_length(editor, to);
    }
    return count;
}

/* The text may have changed under the view's top. */
static size_t row_near(const struct editor *editor, size_t at, int width)
{
    at = at < editor->text.len ? at : editor->text.len;
    at -= at > 0 && editor_break_length(editor, at - 1) == 2;
    return wrap_row_start(editor, at, width);
}

/* Returns how many rows are on show. */
static int scroll_to(struct code_view *view, const struct editor *editor, size_t row,
                     struct row *rows)
{
    view->top = row_near(editor, view->top, view->width);
    int count = list_rows(view, editor, rows);
    size_t top = view->top;
    if (row < top && row == wrap_step(editor, top, -1, view->width))
        view->top = row;
    else if (row < top || row > rows[count - 1].from)
        view->top = wrap_step(editor, row, -view->height / 2, view->width);
    else if (count > view->height && row == rows[view->height].from)
        view->top = rows[1].from;
    if (view->top != top)
        count = list_rows(view, editor, rows);
    if (count < view->height && view->top > 0) {
        view->top = wrap_step(editor, view->top, count - view->height, view->width);
        count = list_rows(view, editor, rows);
    }
    return count < view->height ? count : view->height;
}

/* The look of a finding that points at this column of the line, or 0. */
static attr_t finding_at(const struct findings *findings, int line, int column)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct evidence_line *finding = &findings->items[i];
        if (finding->line == line && finding->column == column && finding->kind < FINDING_QUIET)
            return A_UNDERLINE | paint_tone(finding_tone(finding->kind));
    }
    return 0;
}

static void draw_gutter(const struct drawing *drawing, struct pen *pen, bool current)
{
    const struct evidence_line *finding = findings_on_line(drawing->findings, drawing->line);
    const char *mark = !finding                           ? " "
                       : finding->kind == FINDING_INVALID ? "?"
                       : finding->kind == FINDING_DENIED  ? paint_mark(MARK_DENIED)
                                                          : paint_mark(MARK_NEXT);
    int digits = drawing->view->gutter - 3;
    if (drawing->view->prompt) {
        int end = pen->column + drawing->view->gutter;
        pen->column++;
        pen_printf(pen, A_NORMAL, "%s", drawing->characters ? "" : drawing->view->prompt);
        pen->column = end;
        return;
    }
    if (drawing->characters > 0) {
        pen_printf(pen, A_DIM, "%*s%s  ", digits, "", paint_mark(MARK_WRAPPED));
        return;
    }
    pen_printf(pen, finding ? paint_tone(finding_tone(finding->kind)) : A_NORMAL, "%s", mark);
    pen_printf(pen, current ? A_BOLD : A_DIM, "%*d  ", digits, drawing->line);
}

static void draw_row(struct drawing *drawing, struct pen pen, struct row row)
{
    const char *text = buf_text(&drawing->editor->text);
    const struct code_view *view = drawing->view;
    size_t from;
    size_t to;
    editing_selection(drawing->editor, &from, &to);
    bool marked = findings_on_line(drawing->findings, drawing->line);
    int origin = pen.column;
    for (size_t at = row.from; at < row.to;) {
        struct glyph glyph = glyph_at(text + at, row.to - at, pen.column - origin);
        /* A finding's mark runs to the end of the word that it points at. */
        if (!drawing->mark || !text_is_word_byte(text[at]))
            drawing->mark =
                marked ? finding_at(drawing->findings, drawing->line, drawing->characters + 1) : 0;
        attr_t look =
            drawing->mark ? drawing->mark : paint_syntax(drawing->kinds[at - drawing->kinds_at]);
        look = glyph.spelled ? A_REVERSE | A_DIM : look;
        look = at >= view->lit_from && at < view->lit_to ? A_REVERSE | paint_tone(TONE_INFO) : look;
        look = at >= from && at < to ? A_REVERSE : look;
        pen_write(&pen, look, glyph.shown, strlen(glyph.shown));
        drawing->characters += (int)utf8_length(text + at, glyph.len);
        at += glyph.len;
    }
    if (text[row.to] == '\r')
        pen_printf(&pen, A_REVERSE | A_DIM, "%s", paint_mark(MARK_RETURN));
    if (editor_break_length(drawing->editor, row.to)) {
        drawing->line++;
        drawing->characters = 0;
        drawing->mark = 0;
    }
}

static void find_kinds(struct drawing *drawing, struct editor *editor, size_t from, size_t to)
{
    const char *text = buf_text(&editor->text);
    drawing->kinds_at = syntax_boundary(text, from);
    size_t len = to + strnlen(text + to, LOOK_AHEAD) - drawing->kinds_at;
    drawing->kinds = xcalloc(len + 1, 1);
    if (drawing->view->is_plain)
        return;
    struct syntax state = syntax_state_at(&editor->scanned, text, drawing->kinds_at);
    syntax_scan(&state, text + drawing->kinds_at, len, drawing->kinds);
}

static void share_width(struct code_view *view, const struct editor *editor, int width)
{
    view->gutter = view->prompt ? 1 + glyph_width(view->prompt, strlen(view->prompt)) : 5;
    for (int rest = editor_line_of(editor, editor->text.len) / 100; rest > 0; rest /= 10)
        view->gutter++;
    /* The last column is for the cursor at the end of a full row. */
    view->width = width - view->gutter - 1;
}

int code_rows(struct code_view *view, const struct editor *editor, int width, int most)
{
    int rows = 1;
    share_width(view, editor, width);
    for (size_t row = 0, next; rows < most && (next = wrap_step(editor, row, 1, view->width)) > row;
         row = next)
        rows++;
    return rows;
}

struct pen code_draw(struct code_view *view, struct editor *editor, const struct findings *findings,
                     struct area area)
{
    const char *text = buf_text(&editor->text);
    share_width(view, editor, area.width);
    view->height = area.height;
    size_t cursor_row = wrap_row_start(editor, editor->cursor, view->width);
    size_t cursor_line = editor_line_start(editor, editor->cursor);
    struct row *rows = xcalloc((size_t)area.height + 2, sizeof *rows);
    int count = scroll_to(view, editor, cursor_row, rows);

    size_t top_line = editor_line_start(editor, view->top);
    struct drawing drawing = {.view = view,
                              .editor = editor,
                              .findings = findings,
                              .line = editor_line_of(editor, view->top),
                              .characters =
                                  (int)utf8_length(text + top_line, view->top - top_line)};
    find_kinds(&drawing, editor, view->top, rows[count ? count - 1 : 0].to);
    struct pen cursor = pen_at(area, 0);
    for (int i = 0; i < count; i++) {
        struct pen pen = pen_at(area, i);
        draw_gutter(&drawing, &pen, rows[i].from == cursor_line);
        cursor = rows[i].from == cursor_row ? pen : cursor;
        draw_row(&drawing, pen, rows[i]);
    }
    cursor.column += glyph_width(text + cursor_row, editor->cursor - cursor_row);
    free(drawing.kinds);
    free(rows);
    return cursor;
}

size_t code_place_at(const struct code_view *view, const struct editor *editor, int row, int column)
{
    size_t start = wrap_step(editor, view->top, row, view->width);
    return wrap_place(editor, start, column > view->gutter ? column - view->gutter : 0,
                      view->width);
}

void code_scroll(struct code_view *view, struct editor *editor, int rows)
{
    view->top = wrap_step(editor, view->top, rows, view->width);
    editing_move(editor, rows < 0 ? MOTION_PAGE_UP : MOTION_PAGE_DOWN, abs(rows), view->width);
}

/* Keys may come before the first frame. */
void code_move(const struct code_view *view, struct editor *editor, enum motion motion)
{
    editing_move(editor, motion, view->height, view->width ? view->width : COLS);
}
