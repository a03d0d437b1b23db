/* Follows every thread and process of a run through ptrace. */
#pragma once

#include <sys/resource.h>

#include "supervisor/run.h"

/* What wait4 gave. */
struct task_change {
    pid_t tid;
    int status;
    struct rusage usage;
};

/* False if the thread is not known to be this run's. */
bool tracer_handle(struct run *run, const struct task_change *change);
/* For any other thread: one whose birth is yet to be reported, or what is left of an earlier run.
 */
void tracer_handle_stranger(const struct task_change *change);
