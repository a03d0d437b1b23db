/* Watches the snippet's own code, one instruction at a time, for what it holds and calls.
 *
 * The watch is no layer. It refuses nothing, runs none of the snippet's code, and must not fail
 * when memory has run out, so its tables and texts have fixed sizes. It runs beside the snippet,
 * which could mislead it with native code; no verdict rests on it. */
#pragma once

#include "guest/guest.h"

/* Just before the code runs. Does nothing unless the input asks for a watch. */
void watch_begin(const struct policy *policy, PyObject *code, const struct run_input *input);
/* For every audit event, whether or not there is a watch. */
void watch_hear(const char *event, PyObject *args);
/* When the code has ended: what it left in its namespace, if the watch did not last that long. */
void watch_look_over(PyObject *globals);
/* Just before the process exits. */
void watch_end(void);
