/* A target that rewrites the snippet's tree has it call guards, by name. A snippet that binds such
 * a name decides what the guard does, which is an exposure. These may leave an exception set. */
#pragma once

#include "guest/cpython/cpython.h"
#include "model/snippet_lines.h"

/* For a tree that is being compiled, and the text that it was parsed from. */
void replaced_guards_find(PyObject *tree, const char *text, struct snippet_lines lines);
/* Reports what the last tree had, once its code is about to run. */
void replaced_guards_report(void);
