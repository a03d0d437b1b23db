/* Watches the snippet's code, one instruction at a time, for what it holds and calls.
 *
 * The watch is no layer. It refuses nothing, runs none of the snippet's code, and must not fail
 * when memory has run out, so its tables and texts have fixed sizes. It runs beside the snippet,
 * which could mislead it with native code; no verdict rests on it. */
#pragma once

#include "guest/cpython/cpython.h"
#include "policy/policy.h"
#include "protocol/guest_protocol.h"

/* Before the snippet runs. Unless the input asks for a watch, nothing here does anything. */
void watch_begin(const struct policy *policy, const struct run_input *input);
bool watch_is_on(void);

/* The observer calls these: for the snippet's code; for each function that returns while a target
 * walks the tree, with NULL unless that has a value of the snippet's; and for every audit event. */
void watch_add_code(PyCodeObject *code, bool with_inner);
void watch_value(PyObject *value, bool is_called);
void watch_hear(const char *event, PyObject *args);
/* Tells the supervisor that the snippet is not watched from here on. `why` is a clause. */
void watch_give_up(const char *why);

/* When the code has ended: what it left in its namespace, if the watch did not last that long. */
void watch_look_over(PyObject *globals);
/* Just before the process exits. */
void watch_end(void);
