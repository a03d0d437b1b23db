/* Which of the snippet's lines a thread is on, read from the interpreter's frames in its memory. */
#pragma once

#include "protocol/guest_protocol.h"

/* The innermost line of the snippet's own; 0 if there is none. A thread that is not stopped is
 * taken for the main one. */
int line_of_thread(const struct frame_layout *layout, pid_t tid);

/* The line of the instruction at `index`, by a code object's location table. */
int line_in_table(const uint8_t *table, size_t len, int first_line, uint64_t index);
