/* What an adapter and a script both need of the interpreter. All that can fail leave a Python
 * exception set. */
#pragma once

#include "guest/guest.h"

/* The code of the target's adapter or script, whose path is its `co_filename`. Its folder and the
 * target's are then importable. */
PyObject *target_source_compile(const struct target *target);

/* Gives the secret and the flag's variables their values, in the place of the placeholders that the
 * cell started with. */
bool target_set_variables(const struct target *target, const struct run_input *input);
