/* Follows every thread and process of a run through ptrace. */
#ifndef ENGINE_SUPERVISOR_TRACER_H
#define ENGINE_SUPERVISOR_TRACER_H

#include <sys/resource.h>

#include "engine/supervisor/run.h"

/* What wait4 gave. */
struct change {
    pid_t tid;
    int status;
    struct rusage usage;
};

/* False if the thread is not known to be this run's. */
bool tracer_handle(struct run *run, const struct change *change);
/* For any other thread: one whose birth is yet to be reported, or what is left of an earlier run.
 */
void tracer_handle_stranger(const struct change *change);

#endif
