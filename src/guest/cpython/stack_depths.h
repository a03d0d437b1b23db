/* How deep the value stack is before each instruction. Python 3.12 and 3.13 keep that in a register
 * while they report an instruction, so there it is worked out as the compiler did. */
#pragma once

#include "guest/cpython/cpython.h"

bool stack_depth_is_computed(void);
/* One for each two of the code's `bytes`, negative where it is unknown. NULL if memory has run out,
 * and in the versions that need none. */
short *stack_depths(const PyCodeObject *code, PyObject *bytes);
