/* Tells the supervisor if a snippet for a target is not valid Python. Only the grammar counts: a
 * target may well wrap the code in a function. It still gets what is not valid, since it may read
 * that in a way of its own. */
#pragma once

#include "guest/cpython/cpython.h"
#include "policy/target/target.h"

/* Before any code of the target's has run. False with a Python exception set. */
bool grammar_check_prepare(void);
/* Does nothing for a target that takes text. */
void grammar_check(const struct target *target, const char *source);
