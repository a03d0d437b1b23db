/* Tells what a script does by itself from what its input makes it do.
 *
 * A control run shows only what the script does for every input. It may also open the flag, or run
 * a command, for some inputs alone. That is its own doing if no code of the input's is running, and
 * the statement that it is in spells out that very file or command. */
#pragma once

#include "supervisor/run.h"

/* For a task that is stopped in a call which opens a file or starts a program. */
enum doer script_doer_of_call(struct run *run, const struct task *task);
/* A fixed command that opens a file which the run has written may find the input there. */
void own_doings_note_opened(const struct run *run, struct task *task, int fd);
/* Once the program has started. One that the run has written is no fixed command, whatever its
 * name. */
enum doer own_doings_confirm_program(const struct run *run, const struct task *task,
                                     enum doer doer);
