/* Follows a script from one reading of its input to the next, and records each refusal. */
#pragma once

#include "supervisor/run.h"

/* The task is about to read its standard input. */
void jail_turns_note_read(struct run *run, const struct task *task);
/* An audit hook of the script's has raised an exception in that task. */
void jail_turns_note_hook(struct run *run, const struct task *task);
/* While a process is stopped on its way out, with this status for waitpid. A script may leave its
 * filter to a fork of itself. */
void jail_turns_note_end(struct run *run, const struct task *task, int status);
/* For a script that ended by itself: adds what follows from all its turns together. */
void jail_turns_conclude(struct run *run);
