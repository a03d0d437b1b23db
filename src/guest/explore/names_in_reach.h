/* The names that a snippet may be able to use. Each gives a new dictionary of them, the likeliest
 * first, or NULL. No exception is left set. */
#pragma once

#include <jansson.h>

#include "guest/cpython/cpython.h"

/* For a frame of the snippet's code: its locals, globals and builtins. */
PyObject *names_of_frame(PyFrameObject *frame);
/* For a frame that works on one of the snippet's nodes: the keys of the mappings that it and its
 * callers have, in their variables, in the objects that those hold, or in their modules. */
PyObject *names_of_walker(PyFrameObject *frame);

/* As a list: the names that the code uses, and that the text lacks. */
json_t *names_inserted(PyCodeObject *code, const char *text);
