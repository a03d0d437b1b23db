/* Follows a target that walks the snippet's tree, and searches once it has the value of the last
 * expression. */
#pragma once

#include "guest/cpython/cpython.h"

/* The text must last. */
void walked_value_follow(const char *source);
