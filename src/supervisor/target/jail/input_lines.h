/* Hands out a snippet that is standard input a line at a time, as a player at a socket would.
 *
 * A reader with a buffer would take all that there is at once. A shell or a
 * debugger that the input starts would then find nothing left. So a read that fills a buffer is
 * shortened to the end of the line. */
#pragma once

#include "supervisor/run.h"

/* Whether the task is stopped at a read of a standard input, under a defence whose snippet is one.
 */
bool call_reads_input(const struct run *run, const struct task *task);
/* For such a call. True if it was changed, and redirect_undo must follow its end. */
bool input_lines_admit(struct run *run, struct task *task);
/* Where the next read will start. */
size_t input_lines_position(const struct run *run);
