#include "render/style.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

#define SCREEN_WIDTH 80

static size_t prose_width = SCREEN_WIDTH;

static const char *const tone_codes[] = {
    [TONE_STRONG] = "1",  [TONE_FAINT] = "2",  [TONE_GOOD] = "1;32",
    [TONE_WARN] = "1;33", [TONE_BAD] = "1;31", [TONE_INFO] = "36",
};

struct style style_for(int fd)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return (struct style){.colour = isatty(fd) && !(no_colour && *no_colour) &&
                                    !(terminal && strcmp(terminal, "dumb") == 0)};
}

void style_printf(struct buf *out, struct style style, enum tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = xvasprintf(format, args);
    va_end(args);
    size_t line_ends = 0;
    for (size_t at = strlen(format); at > 0 && format[at - 1] == '\n'; at--)
        line_ends++;
    size_t len = strlen(text) - line_ends;

    bool coloured = style.colour && tone != TONE_PLAIN && len > 0;
    if (coloured)
        buf_printf(out, "\033[%sm", tone_codes[tone]);
    text_escape(out, text, len, "");
    if (coloured)
        buf_puts(out, "\033[0m");
    buf_puts(out, text + len);
    free(text);
}

void style_label(struct buf *out, struct style style, const char *name)
{
    style_printf(out, style, TONE_STRONG, "%-9s", name);
}

void style_block(struct buf *out, const char *prefix, const char *bytes, size_t len)
{
    for (size_t at = 0; at < len;) {
        const char *line_end = memchr(bytes + at, '\n', len - at);
        size_t end = line_end ? (size_t)(line_end - bytes) : len;
        bool crlf = line_end && end > at && bytes[end - 1] == '\r';
        buf_puts(out, prefix);
        text_escape(out, bytes + at, end - at - crlf, "\t");
        buf_putc(out, '\n');
        at = end + 1;
    }
}

void style_set_width(size_t columns)
{
    prose_width = columns;
}

void style_wrap_after(struct buf *out, const char *indent, const char *text)
{
    struct buf lines = {0};
    style_wrap(&lines, indent, text);
    buf_puts(out, lines.len ? lines.data + strlen(indent) : "\n");
    buf_free(&lines);
}

void style_flow(struct buf *out, struct style style, int label_width, const char *text)
{
    char *indent = xasprintf("%*s", label_width, "");
    if (style.in_pane)
        style_printf(out, style, TONE_PLAIN, "%s\n", text);
    else
        style_wrap_after(out, indent, text);
    free(indent);
}

void style_wrap(struct buf *out, const char *prefix, const char *text)
{
    size_t room = prose_width - strnlen(prefix, prose_width / 2);
    while (*(text += strspn(text, " "))) {
        size_t len = strcspn(text, " ");
        while (text[len] && len + 1 + strcspn(text + len + 1, " ") <= room)
            len += 1 + strcspn(text + len + 1, " ");
        style_block(out, prefix, text, len);
        text += len;
    }
}

bool style_write(FILE *stream, const struct buf *lines)
{
    struct buf safe = {0};
    text_defuse(&safe, buf_text(lines), lines->len);
    bool ok = fwrite(buf_text(&safe), 1, safe.len, stream) == safe.len && fflush(stream) == 0;
    buf_free(&safe);
    return ok;
}

void style_message(struct buf *out, const char *message)
{
    for (const char *next; (next = strstr(message, ERROR_GUTTER)); message = next + 1)
        style_printf(out, (struct style){0}, TONE_PLAIN, "%.*s\n", (int)(next - message), message);
    style_printf(out, (struct style){0}, TONE_PLAIN, "%s\n", message);
}
