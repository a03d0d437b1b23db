/* The names of the constants that system calls take. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

/* Appends the value of an argument that has this letter of struct call_info. One with no name is
 * shown as a number. A letter that stands for no kind of constant appends nothing. */
void call_put_constant(struct buf *out, char letter, uint64_t value);
