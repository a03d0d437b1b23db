/* What the supervisor does when a thread stops at a system call. */
#pragma once

#include "supervisor/run.h"

enum resumption {
    RESUME_FREELY,
    RESUME_TO_RESULT, /* call_stopped comes next */
    RESUME_NOT,
};

/* Where the filter stopped it. */
enum resumption call_began(struct run *run, struct task *task);
/* After a call or, in a traced run and under a target's filter, also before one. */
void call_stopped(struct run *run, struct task *task);
