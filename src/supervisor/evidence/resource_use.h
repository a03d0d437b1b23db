/* Resources: the limits that the supervisor enforces itself, and the evidence of the kernel's. */
#pragma once

#include "supervisor/run.h"

/* Before a call: 0 if it may be made, otherwise the errno to refuse it with. */
int resource_use_admit(struct run *run, struct task *task);
/* After a call, with its result or negative errno. */
void resource_use_account(struct run *run, const struct task *task, int64_t result);
/* For what writes to descriptors 1 and 2 may have done, once these are files, and for what
 * threads may have slipped into the reduced cell's scratch folder. */
void resource_use_check_streams(struct run *run);

/* Ends a run that is out of time. Returns the milliseconds that it has left. */
double resource_use_check_clock(struct run *run);
/* Checks the clock and the run's total memory, and ends a run that is past either. Returns the
 * milliseconds until it should be called again. */
int resource_use_watch(struct run *run);
