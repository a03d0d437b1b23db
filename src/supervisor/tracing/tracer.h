/* Follows every thread and process of a run through ptrace. */
#pragma once

#include "supervisor/run.h"

struct task_change {
    pid_t tid;
    int status;          /* as waitpid gives it */
    uint64_t charged_ms; /* of a process that was killed: see clock_charged_ms */
};

/* Takes the next stop or death of any child or tracee, without waiting. False if there is none. */
bool tracer_next_change(struct task_change *change);
/* False if the thread is not known to be this run's. */
bool tracer_handle(struct run *run, const struct task_change *change);
/* For any other thread: one whose birth is yet to be reported, or what is left of an earlier run.
 */
void tracer_handle_stranger(const struct task_change *change);
