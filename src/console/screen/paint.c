#include "console/screen/paint.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "console/edit/glyph.h"

/* Of a view, under the title bar. */
#define TOP_ROW 1

static bool coloured;
static bool only_ascii;

void paint_init(bool ascii)
{
    only_ascii = ascii || strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    coloured = style_for(STDOUT_FILENO).colour && has_colors() && start_color() == OK;
    short background = coloured && use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (short colour = COLOR_RED; coloured && colour <= COLOR_WHITE; colour++)
        init_pair(colour, colour, background);
}

static attr_t in_colour(int colour)
{
    return coloured ? (attr_t)COLOR_PAIR(colour) : A_NORMAL;
}

attr_t paint_tone(enum tone tone)
{
    const attr_t tones[] = {
        [TONE_STRONG] = A_BOLD,
        [TONE_FAINT] = A_DIM,
        [TONE_GOOD] = in_colour(COLOR_GREEN),
        [TONE_WARN] = A_BOLD | in_colour(COLOR_YELLOW),
        [TONE_BAD] = A_BOLD | in_colour(COLOR_RED),
        [TONE_INFO] = in_colour(COLOR_CYAN),
    };
    return tones[tone];
}

attr_t paint_syntax(enum syntax_kind kind)
{
    const attr_t kinds[SYNTAX_KIND_COUNT] = {
        [SYNTAX_KEYWORD] = A_BOLD | in_colour(COLOR_MAGENTA),
        [SYNTAX_BUILTIN] = in_colour(COLOR_CYAN),
        [SYNTAX_STRING] = in_colour(COLOR_GREEN),
        [SYNTAX_NUMBER] = in_colour(COLOR_YELLOW),
        [SYNTAX_COMMENT] = A_DIM,
    };
    return kinds[kind];
}

const char *paint_mark(enum mark mark)
{
    static const char *const marks[MARK_COUNT][2] = {
        [MARK_RULE] = {"─", "-"},       [MARK_BAR] = {"│", "|"},
        [MARK_JOIN_TOP] = {"┬", "+"},   [MARK_JOIN_LEFT] = {"┤", "+"},
        [MARK_JOIN_RIGHT] = {"├", "+"}, [MARK_JOIN_BOTH] = {"┼", "+"},
        [MARK_DOT] = {"·", "|"},        [MARK_DENIED] = {"▶", ">"},
        [MARK_NEXT] = {"▷", "+"},       [MARK_WRAPPED] = {"↪", "+"},
        [MARK_RETURN] = {"␍", "^"},     [MARK_MORE_RIGHT] = {"›", ">"},
        [MARK_FULL] = {"█", "#"},       [MARK_EMPTY] = {"░", "."},
    };
    return marks[mark][only_ascii];
}

struct pen pen_at(struct area area, int row)
{
    return (struct pen){area.top + row, area.left, area.left + area.width};
}

void pen_write(struct pen *pen, attr_t attributes, const char *text, size_t len)
{
    int start = pen->column;
    attrset((int)attributes);
    for (size_t at = 0; at < len && pen->column < pen->end;) {
        struct glyph glyph = glyph_at(text + at, len - at, pen->column - start);
        if (glyph.width > pen->end - pen->column) {
            pen->column = pen->end;
            break;
        }
        mvaddstr(pen->row, pen->column, glyph.shown);
        pen->column += glyph.width;
        at += glyph.len;
    }
    attrset(A_NORMAL);
}

void pen_printf(struct pen *pen, attr_t attributes, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = xvasprintf(format, args);
    va_end(args);
    pen_write(pen, attributes, text, strlen(text));
    free(text);
}

void pen_fill(struct pen pen, attr_t attributes, const char *mark)
{
    while (pen.column < pen.end)
        pen_write(&pen, attributes, mark, strlen(mark));
}

void pen_right(struct pen *pen, attr_t attributes, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = xvasprintf(format, args);
    va_end(args);
    int start = pen->end - glyph_width(text, strlen(text));
    if (start >= pen->column) {
        pen_write(&(struct pen){pen->row, start, pen->end}, attributes, text, strlen(text));
        pen->end = start;
    }
    free(text);
}

static void put_mark(int row, int column, enum mark mark)
{
    pen_fill((struct pen){row, column, column + 1}, A_DIM, paint_mark(mark));
}

/* Where a rule meets the bar between two areas, of which the left is drawn first. */
static void join_bar(struct pen rule)
{
    if (rule.end < COLS)
        put_mark(rule.row, rule.end, MARK_JOIN_LEFT);
    if (rule.column == 0)
        return;
    char there[8] = "";
    mvinnstr(rule.row, rule.column - 1, there, (int)strlen(paint_mark(MARK_BAR)));
    bool both = strcmp(there, paint_mark(MARK_BAR)) != 0;
    put_mark(rule.row, rule.column - 1,
             rule.row == TOP_ROW ? MARK_JOIN_TOP
             : both              ? MARK_JOIN_BOTH
                                 : MARK_JOIN_RIGHT);
}

struct pen paint_heading(struct area *area)
{
    struct pen pen = pen_at(area_take_top(area, 1), 0);
    pen_fill(pen, A_DIM, paint_mark(MARK_RULE));
    join_bar(pen);
    pen.column++;
    pen.end--;
    return pen;
}

/* Brackets show the focus where attributes do not reach, as in a capture. */
void paint_label(struct pen *pen, const char *name, bool shown, bool focused)
{
    pen_printf(pen,
               focused ? A_BOLD | A_REVERSE
               : shown ? A_BOLD
                       : A_DIM,
               focused ? "[%s]" : " %s ", name);
}

struct area area_take_top(struct area *area, int height)
{
    struct area taken = *area;
    taken.height = height;
    area->top += height;
    area->height -= height;
    return taken;
}

struct area area_take_left(struct area *area, int width)
{
    struct area taken = *area;
    taken.width = width;
    for (int row = area->top; row < area->top + area->height; row++)
        put_mark(row, area->left + width, MARK_BAR);
    area->left += width + 1;
    area->width -= width + 1;
    return taken;
}
