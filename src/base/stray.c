#include "base/stray.h"

#include <string.h>

#include "base/text.h"

static const struct {
    uint32_t first;
    uint32_t last;
    const char *name;
} strays[] = {
    {0x00a0, 0x00a0, "a no-break space"},
    {0x00ab, 0x00ab, "an angle quote"},
    {0x00ad, 0x00ad, "a soft hyphen"},
    {0x00b4, 0x00b4, "an acute accent"},
    {0x00bb, 0x00bb, "an angle quote"},
    {0x2000, 0x200a, "a typographic space"},
    {0x200b, 0x200b, "a zero-width space"},
    {0x200c, 0x200f, "an invisible mark"},
    {0x2010, 0x2015, "a typographic dash"},
    {0x2018, 0x201f, "a curly quote"},
    {0x2026, 0x2026, "an ellipsis"},
    {0x202a, 0x202e, "an invisible mark"},
    {0x202f, 0x202f, "a narrow no-break space"},
    {0x2032, 0x2033, "a prime"},
    {0x2039, 0x203a, "an angle quote"},
    {0x205f, 0x205f, "a typographic space"},
    {0x2060, 0x2069, "an invisible mark"},
    {0x2212, 0x2212, "a minus sign"},
    {0x3000, 0x3000, "an ideographic space"},
    {0x3001, 0x3001, "an ideographic comma"},
    {0x300c, 0x300f, "a corner bracket"},
    {0xfb00, 0xfb06, "a ligature"},
    {0xfe00, 0xfe0f, "an invisible mark"},
    {0xfeff, 0xfeff, "a byte order mark"},
    {0xff01, 0xff5e, "a full-width character"},
    {0x1d400, 0x1d7ff, "a mathematical letter"},
};

const char *stray_name(uint32_t code_point)
{
    for (size_t i = 0; i < ARRAY_LEN(strays); i++)
        if (code_point >= strays[i].first && code_point <= strays[i].last)
            return strays[i].name;
    return NULL;
}

static uint32_t find(const char *text, bool edges_only)
{
    size_t len = strlen(text);
    for (size_t at = 0, next; at < len; at = next) {
        uint32_t code_point;
        next = at + utf8_next(text + at, len - at, &code_point);
        if (code_point > 0x7f && (!edges_only || at == 0 || next == len) && stray_name(code_point))
            return code_point;
    }
    return 0;
}

uint32_t stray_find(const char *text)
{
    return find(text, false);
}

uint32_t stray_at_edge(const char *text)
{
    return find(text, true);
}

void stray_describe(struct buf *out, uint32_t code_point)
{
    const char *name = stray_name(code_point);
    buf_printf(out, "U+%04X%s%s", code_point, name ? ", " : "", name ? name : "");
}
