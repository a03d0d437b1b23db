/* Changes the expectations in a case's text, and no other line. */
#ifndef RESEARCH_HEADER_EDIT_H
#define RESEARCH_HEADER_EDIT_H

#include "research/payload.h"

/* `text` is the file of `old` in UTF-8, with any line ends and byte order mark. Gives it the
 * `expect` and `stdout` of `revised`. A header whose layout does not let those be changed alone,
 * such as one all in braces, is written anew. */
bool header_edit(struct buf *text, const struct payload *old, const struct payload *revised,
                 struct error *error);

#endif
