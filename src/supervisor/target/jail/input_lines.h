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
/* For such a call. True if its end must be awaited, for redirect_undo and for the next function. */
bool input_lines_admit(struct run *run, struct task *task);
/* What a piped run reads becomes its source, as far as that has room. */
void input_lines_note_result(struct run *run, const struct task *task, int64_t result);
/* Where the next read will start. */
size_t input_lines_position(const struct run *run);
