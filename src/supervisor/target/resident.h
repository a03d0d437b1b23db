/* The process that has loaded a target stays, and forks for each snippet before that comes. Its
 * snippets share one set of namespaces, so it is kept only after one that made no call but those of
 * traceless_calls.h. After any other, the next snippet gets new namespaces and a new load. */
#pragma once

#include "supervisor/run.h"

/* For a task that says that the target is loaded. Nothing so far is held against a snippet. */
void resident_note_loaded(struct run *run, const struct task *task, bool has_check);
/* True if `child` is the process for the snippet. Its parent must then stay stopped. */
bool resident_hand_over(struct run *run, struct task *parent, const struct task *child);
/* For each traced call. */
void resident_note_call(struct run *run, const struct task *task);
/* After a verdict: has it fork a process for the next snippet. False if it is of no more use. */
bool resident_renew(struct run *run);
/* Before the target is loaded: remembers what its working folder has. */
void resident_note_scratch(struct run *run);
