#include "console/session/choices.h"

#include <stdlib.h>

#include "base/text.h"

static size_t count_lines(const struct buf *text)
{
    return bytes_count(buf_text(text), text->len, 0xff, '\n');
}

void choices_add_plain(struct choices *choices, struct buf *page, struct buf *lines,
                       const char *text)
{
    *ARRAY_PUSH(choices->items, choices->count) =
        (struct choice){count_lines(page), count_lines(lines), xstrdup(text)};
    buf_puts(page, buf_text(lines));
    buf_free(lines);
}

void choices_add(struct choices *choices, struct buf *page, struct style style, struct buf *lines,
                 const char *text)
{
    struct buf numbered = {0};
    style_printf(&numbered, style, TONE_INFO, "%3zu ", choices->count + 1);
    for (const char *at = buf_text(lines); *at; at++) {
        buf_putc(&numbered, *at);
        buf_puts(&numbered, *at == '\n' && at[1] ? "    " : "");
    }
    buf_free(lines);
    choices_add_plain(choices, page, &numbered, text);
}

const struct choice *choices_at_line(const struct choices *choices, size_t line)
{
    for (size_t i = 0; i < choices->count; i++)
        if (line >= choices->items[i].line &&
            line < choices->items[i].line + choices->items[i].line_count)
            return &choices->items[i];
    return NULL;
}

void choices_free(struct choices *choices)
{
    for (size_t i = 0; i < choices->count; i++)
        free(choices->items[i].text);
    free(choices->items);
    *choices = (struct choices){0};
}
