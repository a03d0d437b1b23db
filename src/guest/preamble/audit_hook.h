/* The audit hook: it refuses effects, however the snippet came by the function that has them.
 * Python code cannot remove a hook that was added from C. */
#pragma once

#include "guest/preamble/guard.h"

void audit_prepare(void);
/* The places must last as long as the process. False with a Python exception set. */
bool audit_arm(const struct places *places);
/* Does now what the first judgement of a path would have to. */
void audit_rehearse(void);
