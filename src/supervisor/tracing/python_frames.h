/* Which of the snippet's lines a thread is on, read from the interpreter's frames in its memory. */
#pragma once

#include <sys/types.h>

#include "protocol/observer_map.h"

struct whereabouts {
    int line;           /* the innermost of the snippet's own; 0 if there is none */
    bool in_snippet;    /* no library's frame lies above that line */
    bool under_snippet; /* the thread is in code that is, or may be, the snippet's */
    bool knows_snippet; /* the observer has found the snippet's lines in some code */
    bool importing;     /* a module is being loaded, with no code of the snippet's above that */
};

/* A thread that is not stopped is taken for the main one. Imports nest deeply, so unless
 * `past_imports` is set, a thread that is importing gets no line. */
struct whereabouts whereabouts_of_thread(const struct interpreter_facts *facts, pid_t tid,
                                         bool past_imports);

/* Whether a frame of that thread has `name` in its file's path. */
bool thread_is_in_module(const struct interpreter_facts *facts, pid_t tid, const char *name);
/* From the innermost outwards, for as long as `take` gives true. */
void thread_each_frame(const struct interpreter_facts *facts, pid_t tid,
                       bool (*take)(void *context, const char *file, int line), void *context);
/* Whether the calls that the process makes now are the preamble's. */
bool preamble_is_at_work(const struct interpreter_facts *facts, pid_t tid);
