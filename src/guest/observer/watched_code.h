/* The code objects that stop before each instruction. */
#pragma once

#include "guest/cpython/value_stack.h"

/* Keeps it for good. With `with_inner`, the functions and classes that it defines come too. False
 * if there is no room. */
bool watched_code_add(PyCodeObject *code, bool with_inner);
/* NULL if it is not watched. */
const struct stack_guide *watched_code_find(const PyCodeObject *code);
