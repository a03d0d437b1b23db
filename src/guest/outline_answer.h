/* The answer of MODE_OUTLINE: a snippet's tree, for a front end that may not parse it. */
#pragma once

#include <Python.h>

/* {"nodes": [[type, field, parent, start, end, name], ...]}, each node before its descendants.
 * `start` and `end` are byte offsets into `source`, both 0 for a node that has no position; `name`
 * is its identifier, its short string, a class pattern's first keyword, or "". A large tree is cut
 * down to its statements, and those to the first that fit, so that the answer stays under 1 MiB.
 *
 * The caller frees it. NULL with a Python exception set. */
char *outline_answer(PyObject *tree, const char *source);
