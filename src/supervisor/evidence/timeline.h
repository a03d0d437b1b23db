/* Writes the trace of a traced run. For its sake the run stops at every system call, not only at
 * those that the filter picks, for as long as that costs little of its time. */
#pragma once

#include "supervisor/run.h"

/* Whether a thread should stop at each call now. */
bool timeline_follows_calls(const struct run *run);
/* At the first stop in a call. */
void timeline_call_began(struct run *run, struct task *task, const struct call *call);
/* Writes the call that the task is in, if there is one. `result` is NULL if it has given none. */
void timeline_call_ended(struct run *run, struct task *task, const int64_t *result);
/* A step that the guest has reported. */
void timeline_add_step(struct run *run, const struct trace_entry *step);
/* Writes the events and breaches that are new. `task` may be NULL. */
void timeline_catch_up(struct run *run, const struct task *task);
