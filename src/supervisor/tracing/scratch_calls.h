/* The calls that Landlock does not govern, and that are harmless on the run's own files: locks, and
 * changes of mode and times. The seccomp layer refuses them anywhere else. */
#pragma once

#include "supervisor/run.h"

/* True if the task can be resumed: it may make its call, or that has been made for it. False if the
 * call is to be judged as any other. */
bool scratch_calls_admit(const struct run *run, const struct task *task);
