/* What the supervisor does when a thread stops at a system call. */
#pragma once

#include "supervisor/run.h"

enum resumption {
    RESUME_FREELY,
    RESUME_TO_RESULT, /* call_ended comes next */
    RESUME_NOT,
};

enum resumption call_began(struct run *run, struct task *task);
void call_ended(struct run *run, struct task *task);
