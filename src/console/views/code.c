#include "console/views/code.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/edit/editing.h"
#include "console/edit/glyph.h"

#define SCROLL_MARGIN 4
/* Columns past the edge, enough to tell what the last word on show is. */
#define LOOK_AHEAD 20

struct drawing {
    const struct code_view *view;
    const struct editor *editor;
    const struct findings *findings;
    struct syntax syntax;
    int digits;
};

static void scroll_to_cursor(struct code_view *view, int line, int lines, int column, int width)
{
    if (line < view->top - 1 || line > view->top + view->height)
        view->top = line - view->height / 2;
    else if (line < view->top)
        view->top = line;
    else if (line == view->top + view->height)
        view->top++;
    if (view->top > lines - view->height)
        view->top = lines - view->height;
    if (view->top < 0)
        view->top = 0;
    if (column < width - SCROLL_MARGIN)
        view->left = 0;
    else if (column < view->left + SCROLL_MARGIN || column >= view->left + width - SCROLL_MARGIN)
        view->left = column - width / 2;
}

/* The look of a finding that points at this column of the line, or 0. */
static attr_t finding_at(const struct findings *findings, int line, int column)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        if (finding->line == line && finding->column == column && finding->kind < FINDING_QUIET)
            return A_UNDERLINE | paint_tone(finding_tone(finding->kind));
    }
    return 0;
}

static void draw_gutter(const struct drawing *drawing, struct pen *pen, int line, bool current)
{
    const struct finding *finding = findings_on_line(drawing->findings, line);
    const char *mark = !finding                           ? " "
                       : finding->kind == FINDING_INVALID ? "?"
                       : finding->kind == FINDING_DENIED  ? paint_mark(MARK_DENIED)
                                                          : paint_mark(MARK_NEXT);
    pen_printf(pen, finding ? paint_tone(finding_tone(finding->kind)) : A_NORMAL, "%s", mark);
    pen_printf(pen, current ? A_BOLD : A_DIM, "%*d", drawing->digits, line);
    pen_printf(pen, A_DIM, "%s ", drawing->view->left ? paint_mark(MARK_MORE_LEFT) : " ");
}

static void draw_text(struct drawing *drawing, struct pen pen, int line, size_t start, size_t end)
{
    const char *text = buf_text(&drawing->editor->text) + start;
    size_t len = end - start;
    int left = drawing->view->left;
    int width = pen.end - pen.column;
    size_t wanted = glyph_fit(text, len, left + width + LOOK_AHEAD);
    unsigned char *kinds = xcalloc(wanted, 1);
    struct syntax ahead = drawing->syntax;
    syntax_scan(&ahead, text, wanted, kinds);
    syntax_scan(&drawing->syntax, text, len + (text[len] == '\n'), NULL);
    if (glyph_fit(text, len, left + width) < len)
        pen_right(&pen, A_DIM, "%s", paint_mark(MARK_MORE_RIGHT));

    size_t from;
    size_t to;
    editing_selection(drawing->editor, &from, &to);
    bool marked = findings_on_line(drawing->findings, line);
    int origin = pen.column - left;
    size_t at = glyph_fit(text, len, left);
    int column = glyph_width(text, at);
    int characters = (int)utf8_length(text, at);
    for (attr_t mark = 0; at < wanted && origin + column < pen.end;) {
        struct glyph glyph = glyph_at(text + at, len - at, column);
        /* A finding's mark runs to the end of the word that it points at. */
        if (!mark || !syntax_is_word_byte(text[at]))
            mark = marked ? finding_at(drawing->findings, line, characters + 1) : 0;
        attr_t look = mark ? mark : paint_syntax(kinds[at]);
        look = glyph.spelled ? A_REVERSE | A_DIM : look;
        look = start + at >= from && start + at < to ? A_REVERSE : look;
        pen.column = origin + column;
        if (column >= left)
            pen_write(&pen, look, glyph.shown, strlen(glyph.shown));
        characters += (int)utf8_length(text + at, glyph.len);
        column += glyph.width;
        at += glyph.len;
    }
    free(kinds);
}

/* Comparing is far quicker than scanning, and the text above seldom changes between frames. */
static struct syntax syntax_after(struct code_view *view, const char *text, size_t len)
{
    struct buf *above = &view->above;
    if (above->len > len || memcmp(buf_text(above), text, above->len) != 0) {
        buf_truncate(above, 0);
        view->syntax = (struct syntax){0};
    }
    syntax_scan(&view->syntax, text + above->len, len - above->len, NULL);
    buf_add(above, text + above->len, len - above->len);
    return view->syntax;
}

void code_free(struct code_view *view)
{
    buf_free(&view->above);
}

struct pen code_draw(struct code_view *view, const struct editor *editor,
                     const struct findings *findings, struct area area)
{
    const char *text = buf_text(&editor->text);
    struct drawing drawing = {.view = view, .editor = editor, .findings = findings, .digits = 2};
    int lines = editor_line_of(editor, editor->text.len);
    for (int rest = lines / 100; rest > 0; rest /= 10)
        drawing.digits++;
    int gutter = drawing.digits + 3;
    int line = editor_line_of(editor, editor->cursor);
    size_t line_start = editor_line_start(editor, editor->cursor);
    int column = glyph_width(text + line_start, editor->cursor - line_start);
    view->height = area.height;
    scroll_to_cursor(view, line - 1, lines, column, area.width - gutter);

    size_t at = editor_place(editor, view->top + 1, 1);
    drawing.syntax = syntax_after(view, text, at);
    for (int row = 0; row < area.height && at <= editor->text.len; row++) {
        struct pen pen = pen_at(area, row);
        size_t end = editor_line_end(editor, at);
        draw_gutter(&drawing, &pen, view->top + row + 1, at == line_start);
        draw_text(&drawing, pen, view->top + row + 1, at, end);
        at = end + 1;
    }
    struct pen cursor = pen_at(area, line - 1 - view->top);
    cursor.column += gutter + column - view->left;
    return cursor;
}
