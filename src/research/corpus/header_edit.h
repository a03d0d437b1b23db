/* Changes the expectations in a case's text, and no other line. */
#pragma once

#include "research/corpus/payload.h"

/* Appends the file of `old`, whose bytes are given, with the `expect` and `stdout` of `revised`, in
 * the same encoding and with the same line ends. A header whose layout does not let those be
 * changed alone, such as one all in braces, is written anew. */
bool header_edit(const struct buf *bytes, const struct payload *old, const struct payload *revised,
                 struct buf *out, struct error *error);
