/* What an adapter and a script both need of the interpreter. All that can fail leave a Python
 * exception set. */
#pragma once

#include "guest/guest.h"

/* The code of the target's adapter or script, whose path is its `co_filename`. Its folder and the
 * target's are then importable. */
PyObject *target_source_compile(const struct target *target);
/* The same for text that has been decoded. */
PyObject *target_source_compile_text(const char *text, const char *filename, int flags);

/* Gives a variable its value, in the place of the placeholder that the cell started with. */
bool target_set_variable(const char *name, const char *value);

/* Whether code that `caller` is about to execute was made from text: it is not a module that the
 * target imports, nor what a library makes from its own templates. */
bool target_source_is_from_text(const PyCodeObject *code, const PyCodeObject *caller);
