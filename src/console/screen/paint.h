/* Drawing. All text goes through glyph_at, so anyone's may be drawn. */
#pragma once

#include <curses.h>

#include "console/edit/syntax.h"
#include "render/style.h"

struct area {
    int top;
    int left;
    int height;
    int width;
};

/* A place on a row, which moves as text is drawn, and the column at which the text is cut off. */
struct pen {
    int row;
    int column;
    int end;
};

/* Each is one column wide, and has an ASCII form. */
enum mark {
    MARK_RULE,
    MARK_BAR,
    MARK_JOIN_TOP,
    MARK_JOIN_LEFT,
    MARK_JOIN_RIGHT,
    MARK_JOIN_BOTH,
    MARK_DOT,
    MARK_DENIED,
    MARK_NEXT,
    MARK_WRAPPED,
    MARK_RETURN,
    MARK_MORE_RIGHT,
    MARK_FULL,
    MARK_EMPTY,
    MARK_COUNT
};

/* After terminal_open. Colour is left out under NO_COLOR, and marks are ASCII outside UTF-8. */
void paint_init(bool ascii);

attr_t paint_tone(enum tone tone);
attr_t paint_syntax(enum syntax_kind kind);
const char *paint_mark(enum mark mark) NEVER_NULL;

/* At the start of a row of the area. */
struct pen pen_at(struct area area, int row);
void pen_write(struct pen *pen, attr_t attributes, const char *text, size_t len);
void pen_printf(struct pen *pen, attr_t attributes, const char *format, ...) PRINTF_LIKE(3, 4);
/* Repeats one mark up to the pen's end. */
void pen_fill(struct pen pen, attr_t attributes, const char *mark);
/* Draws against the pen's end, if there is room, and moves the end to before it. */
void pen_right(struct pen *pen, attr_t attributes, const char *format, ...) PRINTF_LIKE(3, 4);

/* Draws a rule across the area's first row, and takes that row off the area. The pen that comes
 * back writes on the rule. */
struct pen paint_heading(struct area *area);
/* A name on such a rule. */
void paint_label(struct pen *pen, const char *name, bool shown, bool focused);

/* Each takes a part off the area, and returns it. The second draws a bar between the two. */
struct area area_take_top(struct area *area, int height);
struct area area_take_left(struct area *area, int width);
