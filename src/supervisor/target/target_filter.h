/* The refusals of a target's own seccomp filters. They outrank ours, which then never stops the
 * call; so a thread that has one stops before every call instead. */
#pragma once

#include "supervisor/run.h"

/* At that stop. Records the event if a filter refuses the call. */
void target_filter_judge(struct run *run, struct task *task, const struct call *call);
