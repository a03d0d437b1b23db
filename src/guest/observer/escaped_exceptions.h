/* A target catches an exception, and only later says that it refused something. By then the frames
 * are gone, so the line is noted as each traceback is freed. That costs nothing until one is. */
#pragma once

#include "guest/cpython/cpython.h"

/* For each entry of a traceback, which may be NULL, from the outermost to the innermost. */
void traceback_each_line(PyObject *traceback, void (*visit)(PyCodeObject *code, int line));
void traceback_each_frame(PyObject *traceback,
                          void (*visit)(PyFrameObject *frame, int offset, void *context),
                          void *context);

void escaped_exceptions_follow(void);
/* For the traceback of an exception that nothing has caught. */
void escaped_exception_note(PyObject *traceback);
/* The innermost line of the last exception that has left the snippet's code; 0 if there is none. */
int escaped_exception_line(void);
/* For an exception that is dealt with as uncaught: frees its traceback without taking note of it.
 */
void escaped_exception_release(PyObject *error);
