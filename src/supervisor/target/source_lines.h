/* A traceback opens source files to quote them, and goes on if it cannot. Where a target's own
 * layers refuse that, they have not blocked the snippet: it had failed already. */
#pragma once

#include "supervisor/run.h"

/* Whether the task's call may be of that kind. Always false without a target. */
bool call_seeks_source_lines(const struct run *run, const struct task *task);
