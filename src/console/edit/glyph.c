#include "console/edit/glyph.h"

#include <langinfo.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"
#include "console/edit/stand_in.h"

/* As many as a cell of curses holds beside its character. */
#define MARK_LIMIT 4

/* These take no room and mark nothing, so a payload could hide behind them. */
static bool is_invisible(uint32_t c)
{
    return c == 0xad || (c >= 0x200b && c <= 0x200f) || (c >= 0x2060 && c <= 0x206f) ||
           c == 0xfeff || (c >= 0xe0000 && c <= 0xe007f);
}

/* -1 if it must be spelled out. */
static int width_of(uint32_t c)
{
    if (c >= ' ' && c < 0x7f)
        return 1;
    if (c == TEXT_BAD_BYTE || text_is_control(c) || is_invisible(c) || stand_in_byte(c) >= 0 ||
        strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        return -1;
    return wcwidth((wchar_t)c);
}

static void spell(struct glyph *glyph, unsigned c)
{
    c = stand_in_byte(c) >= 0 ? (unsigned)stand_in_byte(c) : c;
    int kind = c < 0x100 ? 'x' : c < 0x10000 ? 'u' : 'U';
    int digits = kind == 'x' ? 2 : kind == 'u' ? 4 : 8;
    glyph->spelled = true;
    glyph->width = c == '\r'
                       ? snprintf(glyph->shown, sizeof glyph->shown, "\\r")
                       : snprintf(glyph->shown, sizeof glyph->shown, "\\%c%0*x", kind, digits, c);
}

struct glyph glyph_at(const char *text, size_t len, int column)
{
    uint32_t c;
    struct glyph glyph = {.len = utf8_next(text, len, &c)};
    if (c == '\t') {
        glyph.width = GLYPH_TAB_STOP - column % GLYPH_TAB_STOP;
        memset(glyph.shown, ' ', (size_t)glyph.width);
        return glyph;
    }
    glyph.width = width_of(c);
    if (glyph.width <= 0) {
        spell(&glyph, c == TEXT_BAD_BYTE ? (unsigned char)*text : c);
        return glyph;
    }
    for (int marks = 0; marks < MARK_LIMIT && glyph.len < len && text[glyph.len] & 0x80; marks++) {
        size_t size = utf8_next(text + glyph.len, len - glyph.len, &c);
        if (width_of(c) != 0)
            break;
        glyph.len += size;
    }
    memcpy(glyph.shown, text, glyph.len);
    return glyph;
}

/* Goes on while the glyphs fit in `*width`, and sets that to the columns used. */
static size_t measure(const char *text, size_t len, int *width)
{
    size_t at = 0;
    int used = 0;
    while (at < len) {
        bool plain =
            text[at] >= ' ' && text[at] < 0x7f && (at + 1 == len || !(text[at + 1] & 0x80));
        size_t size = 1;
        int columns = 1;
        if (!plain) {
            struct glyph glyph = glyph_at(text + at, len - at, used);
            size = glyph.len;
            columns = glyph.width;
        }
        if (columns > *width - used)
            break;
        at += size;
        used += columns;
    }
    *width = used;
    return at;
}

int glyph_width(const char *text, size_t len)
{
    int width = INT32_MAX;
    measure(text, len, &width);
    return width;
}

size_t glyph_fit(const char *text, size_t len, int width)
{
    return measure(text, len, &width);
}
