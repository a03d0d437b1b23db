/* A traced thread is woken by signals that it ignores, and by its tracer. The kernel then resumes
 * its sleep through restart_syscall, which the same program never calls untraced, and which its
 * filter may therefore refuse. In that case the thread makes its interrupted call again instead. */
#pragma once

#include "supervisor/run.h"

/* These are for a thread that has a filter of the target's. */

/* When the tracer has interrupted it. */
void restart_note_interruption(struct task *task);
/* At the stop before a call, which this may replace. */
void restart_before_call(struct task *task, struct call *call);
/* At the stop after a call. */
void restart_after_call(struct task *task, int64_t result);
