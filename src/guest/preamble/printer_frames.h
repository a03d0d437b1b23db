/* Tells what the standard library does to print a traceback from what a snippet has left for it to
 * do. An exception's __str__, a stream's write or a module's loader can be any callable, one of the
 * library's or of C included, so it is not enough that no frame is the snippet's.
 *
 * `base` is the frame that was current when the printing began, and may be NULL. */
#pragma once

#include <Python.h>
#include <stdbool.h>

/* Whether the current instruction looks up that name, for the printing itself. */
bool printer_looks_up(const PyFrameObject *base, PyObject *name);
/* Whether it is the printing's own comparison of two names, as when it suggests a spelling. */
bool printer_compares(const PyFrameObject *base);
