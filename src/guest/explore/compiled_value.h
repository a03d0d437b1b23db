/* Follows the snippet's compiled code to its end, and searches from there, while its frame and its
 * callers are alive. The value is what the code returns, or what its last statement let go of. */
#pragma once

#include "guest/cpython/cpython.h"

/* The text must last. */
void compiled_value_prepare(const char *source);
/* For each code that the observer finds, just before it runs. */
void compiled_value_follow(PyCodeObject *code);
/* A guard has refused something, so there is no value even if the snippet catches that. */
void compiled_value_spoil(void);
