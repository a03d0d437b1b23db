/* Characters that word processors, web pages and input methods put where a plain one, or none, was
 * meant. They are hard to see, so a message must name them. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

/* What the character is called, with its article; NULL if it is no stray. */
const char *stray_name(uint32_t code_point);
/* The first stray in the text; 0 if it has none. */
uint32_t stray_find(const char *text);
/* The stray that starts or ends the text; 0 if neither is one. */
uint32_t stray_at_edge(const char *text);
/* Appends such as "U+00A0, a no-break space"; for any other character, its number alone. */
void stray_describe(struct buf *out, uint32_t code_point);
