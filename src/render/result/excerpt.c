#include "render/result/excerpt.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"

#define TAB_WIDTH 4
/* In code points: the most of a line that is shown, and how much of that is before the caret. */
#define SHOWN_LIMIT 120
#define SHOWN_BEFORE 40
#define ELLIPSIS "..."

/* A line as it will be drawn, and the cells of the screen that the mark takes. */
struct drawing {
    struct buf text;
    size_t width;
    size_t mark_from;
    size_t mark_to;
};

static const char *find_line(struct excerpt *excerpt, int line, size_t *len)
{
    const char *text = excerpt->snippet->text;
    if (line <= excerpt->lines_passed)
        *excerpt = (struct excerpt){.snippet = excerpt->snippet};
    for (; excerpt->lines_passed < line - 1; excerpt->lines_passed++) {
        const char *line_end = strchr(text + excerpt->offset, '\n');
        if (!line_end)
            return NULL;
        excerpt->offset = (size_t)(line_end - text) + 1;
    }
    text += excerpt->offset;
    *len = (size_t)(strchrnul(text, '\n') - text);
    return *len ? text : NULL;
}

/* The offset of the code point that is `count` after the first, or `len`. */
static size_t skip(const char *text, size_t len, size_t count)
{
    size_t at = 0;
    for (; at < len; at++)
        if (((unsigned char)text[at] & 0xc0) != 0x80 && count-- == 0)
            break;
    return at;
}

/* Our output is UTF-8 whatever the user's locale is. */
static size_t cells(uint32_t code_point)
{
    static locale_t utf8;
    if (code_point < 0x80)
        return 1;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    int width = wcwidth((wchar_t)code_point);
    uselocale(previous);
    return width < 0 ? 1 : (size_t)width;
}

static size_t draw_character(struct drawing *drawing, const char *text, size_t len)
{
    uint32_t code_point;
    size_t size = utf8_next(text, len, &code_point);
    size_t before = drawing->text.len;
    if (code_point == '\t')
        buf_printf(&drawing->text, "%*s", (int)(TAB_WIDTH - drawing->width % TAB_WIDTH), "");
    else
        text_escape(&drawing->text, text, size, "");
    bool spelled_out = code_point == TEXT_BAD_BYTE || text_is_control(code_point);
    drawing->width += spelled_out ? drawing->text.len - before : cells(code_point);
    return size;
}

/* Draws bytes `from` to `to` of the line, marking those from `mark` to `mark_end`. */
static void draw(struct drawing *drawing, const char *text, size_t from, size_t to, size_t mark,
                 size_t mark_end)
{
    if (from > 0) {
        buf_puts(&drawing->text, ELLIPSIS);
        drawing->width = strlen(ELLIPSIS);
    }
    for (size_t at = from;; at += draw_character(drawing, text + at, to - at)) {
        if (at <= mark)
            drawing->mark_from = drawing->width;
        if (at <= mark_end)
            drawing->mark_to = drawing->width;
        if (at >= to)
            return;
    }
}

void excerpt_show(struct buf *out, struct style style, enum tone tone, struct excerpt *excerpt,
                  int line, int column)
{
    size_t len;
    const char *text = line > 0 && excerpt->snippet ? find_line(excerpt, line, &len) : NULL;
    if (!text)
        return;
    size_t index = column > 0 ? (size_t)column - 1 : 0;
    size_t hidden =
        index > SHOWN_LIMIT - SHOWN_BEFORE && len > SHOWN_LIMIT ? index - SHOWN_BEFORE : 0;
    size_t from = skip(text, len, hidden);
    size_t to = from + skip(text + from, len - from, SHOWN_LIMIT);
    size_t mark =
        column > 0 ? from + skip(text + from, to - from, index - hidden) : strspn(text, " \t");
    size_t mark_end = column > 0 ? mark : to;
    while (mark_end < to && text_is_word_byte(text[mark_end]))
        mark_end++;

    struct drawing drawing = {0};
    draw(&drawing, text, from, to, mark, mark_end);
    size_t before = out->len;
    buf_printf(out, "%5d", line);
    int gutter = (int)(out->len - before);
    buf_printf(out, " | %s%s\n%*s | %*s", buf_text(&drawing.text), to < len ? ELLIPSIS : "", gutter,
               "", (int)drawing.mark_from, "");
    buf_truncate(&drawing.text, 0);
    for (size_t cell = drawing.mark_from + 1; cell < drawing.mark_to; cell++)
        buf_putc(&drawing.text, '~');
    style_printf(out, style, tone, "^%s\n", buf_text(&drawing.text));
    buf_free(&drawing.text);
}
