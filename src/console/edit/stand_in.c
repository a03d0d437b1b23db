#include "console/edit/stand_in.h"

#include <string.h>

#include "base/text.h"

#define FIRST_STAND_IN 0x10fe00U
/* Of each in UTF-8. */
#define LEAD_BYTE 0xf4
#define ENCODED_LEN 4

int stand_in_byte(uint32_t code_point)
{
    return code_point >> 8 == FIRST_STAND_IN >> 8 ? (int)(code_point & 0xff) : -1;
}

/* Where the next one is, or `len`. */
static size_t find(const char *text, size_t from, size_t len, char *byte)
{
    for (const char *at; (at = memchr(text + from, LEAD_BYTE, len - from)); from++) {
        uint32_t c;
        from = (size_t)(at - text);
        utf8_next(at, len - from, &c);
        *byte = (char)stand_in_byte(c);
        if (stand_in_byte(c) >= 0)
            return from;
    }
    return len;
}

size_t stand_ins_count(const char *text, size_t len)
{
    size_t count = 0;
    char byte;
    for (size_t at = 0; (at = find(text, at, len, &byte)) < len; at += ENCODED_LEN)
        count++;
    return count;
}

void stand_ins_from_bytes(struct buf *out, const char *bytes, size_t len, bool returns_end_lines)
{
    size_t copied = 0;
    for (size_t at = 0, size; at < len; at += size) {
        uint32_t c;
        size = utf8_next(bytes + at, len - at, &c);
        /* Bytes that happen to spell a stand-in must come back as they were, too. */
        if (c && c != TEXT_BAD_BYTE && (c != '\r' || returns_end_lines) && stand_in_byte(c) < 0)
            continue;
        buf_add(out, bytes + copied, at - copied);
        for (copied = at; copied < at + size; copied++)
            utf8_put(out, FIRST_STAND_IN | (unsigned char)bytes[copied]);
    }
    buf_add(out, bytes + copied, len - copied);
}

void stand_ins_to_bytes(struct buf *out, const char *text, size_t len)
{
    size_t from = 0;
    char byte = 0;
    for (size_t at; (at = find(text, from, len, &byte)) < len; from = at + ENCODED_LEN) {
        buf_add(out, text + from, at - from);
        buf_putc(out, byte);
    }
    buf_add(out, text + from, len - from);
}
