/* Has the interpreter stop at certain points, in every thread. Nothing here raises an audit event,
 * since a jail's own hook might end the run at one. */
#pragma once

#include "guest/cpython/cpython.h"

enum stop {
    STOP_INSTRUCTION, /* before one */
    STOP_LINE,        /* before one */
    STOP_RETURN,      /* from a function, with its value */
    STOP_RAISE,       /* in each frame that an exception comes to, with the exception */
    STOP_DETAIL,      /* before an instruction, in code that has STOP_LINE too */
    STOP_TOLL,        /* one that was not asked for, and only cost time */
    STOP_COUNT
};

/* It may be called for more code than was asked for. `value` may be NULL. It must leave no
 * exception set. */
typedef void stop_fn(PyFrameObject *frame, PyObject *value);

/* In the fork server. False with a Python exception set. */
bool stops_prepare(void);
/* Sets the one listener for that kind, or with NULL ends its stops. False if the interpreter has no
 * room for ours beside a debugger or tracer of the target's. */
bool stops_listen(enum stop kind, stop_fn *listener);
/* Asks for stops of that kind in one code object, which may have one kind; with NULL, in all. */
void stops_place(enum stop kind, PyCodeObject *code);
/* Whether having any listener slows down all code, and not only that which has stops. */
bool stops_slow_all_code(void);

/* For every audit event. False if this one puts an end to the stops. */
bool stops_survive(const char *event);
