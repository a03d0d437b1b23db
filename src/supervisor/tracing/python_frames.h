/* Which of the snippet's lines a thread is on, read from the interpreter's frames in its memory. */
#pragma once

#include "protocol/guest_protocol.h"

struct whereabouts {
    int line;        /* the innermost of the snippet's own; 0 if there is none */
    bool in_snippet; /* no library's frame lies above that line */
    bool importing;  /* a module is being loaded, with no code of the snippet's above that */
};

/* A thread that is not stopped is taken for the main one. Imports nest deeply, so unless
 * `past_imports` is set, a thread that is importing gets no line. */
struct whereabouts whereabouts_of_thread(const struct frame_layout *layout, pid_t tid,
                                         bool past_imports);

/* The line of the instruction at `index`, by a code object's location table. */
int line_in_table(const uint8_t *table, size_t len, int first_line, uint64_t index);
/* Whether a frame of that thread has `name` in its file's path. For Python 3.12 and later. */
bool thread_is_in_module(const struct frame_layout *layout, pid_t tid, const char *name);
