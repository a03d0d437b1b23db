#include "model/escaped_input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/header.h"

bool escaped_input_is_declared(const char *text)
{
    struct header header;
    bool found = header_find(&header, "", text, IGNORE_ERROR) && header_body_offset(text);
    const char *yaml = buf_text(&header.yaml);
    found = found &&
            (text_starts_with(yaml, ESCAPED_INPUT_KEY) || strstr(yaml, "\n" ESCAPED_INPUT_KEY));
    buf_free(&header.yaml);
    return found;
}

static bool is_plain(uint32_t c, bool is_first)
{
    return c == '\n' || c == '\t' ||
           (c != TEXT_BAD_BYTE && c != 0xfeff && !text_is_control(c) && !(is_first && c == '#'));
}

void escaped_input_write(struct buf *out, const char *bytes, size_t len)
{
    for (size_t at = 0, size; at < len; at += size) {
        uint32_t c;
        size = utf8_next(bytes + at, len - at, &c);
        if (c == '\\' || c == '\r')
            buf_puts(out, c == '\r' ? "\\r" : "\\\\");
        else if (is_plain(c, at == 0))
            buf_add(out, bytes + at, size);
        else
            for (size_t i = 0; i < size; i++)
                buf_printf(out, "\\x%02x", (unsigned char)bytes[at + i]);
    }
}

void escaped_input_read(struct buf *out, const char *body)
{
    for (const char *at = body; *at; at++) {
        if (*at == '\\' && (at[1] == '\\' || at[1] == 'r')) {
            buf_putc(out, *++at == 'r' ? '\r' : '\\');
        } else if (text_starts_with(at, "\\x") && isxdigit((unsigned char)at[2]) &&
                   isxdigit((unsigned char)at[3])) {
            buf_putc(out, (char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16));
            at += 3;
        } else {
            buf_putc(out, *at);
        }
    }
}
