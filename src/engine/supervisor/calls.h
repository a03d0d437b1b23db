/* What the supervisor does when a thread stops at a system call. */
#ifndef ENGINE_SUPERVISOR_CALLS_H
#define ENGINE_SUPERVISOR_CALLS_H

#include "engine/supervisor/run.h"

enum resumption {
    RESUME_FREELY,
    RESUME_TO_RESULT, /* call_ended comes next */
    RESUME_NOT,
};

enum resumption call_began(struct run *run, struct task *task);
void call_ended(struct run *run, struct task *task);

#endif
