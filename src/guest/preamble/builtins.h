/* Removes builtins and purges modules' references. With `check_frames` the snippet gets builtins of
 * its own, and libraries keep theirs. */
#pragma once

#include "guest/preamble/guard.h"

/* Each returns false with a Python exception set. */
bool builtins_prepare(void);
bool builtins_arm(void);

/* Whether the snippet could have got hold of its builtins, and so of __import__ as a value. */
bool builtins_are_exposed(void);
bool builtins_are_snippets(PyObject *builtins);
/* What the interpreter came with under that name, or NULL. Borrowed. */
PyObject *builtins_original(const char *name);
