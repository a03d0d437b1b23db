/* MODE_EXPLORE (protocol/exploration.h). The snippet runs as it does for a verdict, and the search
 * is made on the way, as the snippet's code ends. */
#pragma once

#include "guest/observer/observer.h"
#include "protocol/guest_protocol.h"

/* Just before the defence gets the snippet. All three must last. In any other mode, and where the
 * snippet is no Python, it does nothing, and nor do the others. */
void explore_begin(const struct policy *policy, const struct run_input *input,
                   const char *question);
/* For each code that the observer finds or is told of, just before it runs. */
void explore_follow(PyCodeObject *code);
/* A guard has refused something while that code ran. */
void explore_note_guard(void);
/* The target has said that it refuses the snippet, or has failed. */
void explore_note_refusal(void);
