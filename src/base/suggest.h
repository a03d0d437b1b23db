/* What to say of a word that is not among those that are known. */
#pragma once

#include "base/error.h"

/* Appends to the message "; ", then `lead` and the nearest word, with `mark` on either side of it
 * if that is a quote and otherwise before it. If none is near, it lists them, unless they are many.
 * Always false. */
bool suggest_word(struct error *error, const char *lead, const char *mark, const char *word,
                  const char *const *known, size_t count);
