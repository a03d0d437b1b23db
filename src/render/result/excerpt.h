/* A line of a snippet, with a caret under one column. */
#pragma once

#include "model/snippet.h"
#include "render/style.h"

/* Set `snippet` and zero the rest. It remembers its place, so lines taken in order cost one pass.
 */
struct excerpt {
    const struct snippet *snippet;
    int lines_passed;
    size_t offset;
};

/* Appends the numbered line, cut to fit a screen, and a caret under `column` (in code points, from
 * 1) or, if that is 0, a mark under all of it. Appends nothing if there is no such line. */
void excerpt_show(struct buf *out, struct style style, enum tone tone, struct excerpt *excerpt,
                  int line, int column);
