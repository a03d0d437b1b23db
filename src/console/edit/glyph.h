/* Text as a terminal shows it: one character at a time, with its width. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define GLYPH_TAB_STOP 8

/* A character with the marks that combine with it. */
struct glyph {
    size_t len; /* of its bytes in the text */
    int width;
    bool spelled;   /* it is a control, invisible or not in the locale, so `shown` is an escape */
    char shown[24]; /* safe to draw */
};

/* The first glyph of `len` (at least 1) bytes. `column` is where it starts, for tabs. */
struct glyph glyph_at(const char *text, size_t len, int column);
int glyph_width(const char *text, size_t len);
/* The length of the longest prefix that fits in `width` columns. */
size_t glyph_fit(const char *text, size_t len, int width);
