/* A target may start another Python for the snippet. If that is the interpreter which the target
 * itself runs in, the supervisor has the observer loaded into it, and it then *joins* the run: its
 * events have lines, and it is watched like the first. */
#pragma once

#include "supervisor/run.h"

/* At the stop after an exec that is the target's own doing. */
void joining_invite(struct run *run, const struct task *task);
/* For NOTICE_JOINED. */
void joining_accept(struct run *run, struct task *task);
/* For a control run. True, once, if none has joined that was invited, as when the target's layers
 * keep it from the library. Then none is invited again, and the control run must be repeated. */
bool joining_give_up(struct run *run);
