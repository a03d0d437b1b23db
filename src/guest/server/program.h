/* Runs code as `python3 -I` would run a script, from __main__ to the exit status. */
#pragma once

#include "guest/guest.h"

/* The namespace of __main__, with the builtins that the preamble gives this code (NULL: any code).
 * Borrowed; NULL with a Python exception set. */
PyObject *program_globals(PyObject *code);

/* Touches what printing and ending will, and changes nothing. */
void program_rehearse(void);

_Noreturn void program_run(PyObject *code, PyObject *globals, const char *source);

/* Two parts of that, for code that is called instead. The first shows the pending exception as an
 * uncaught one, and gives the exit status. */
int program_fail(void);
_Noreturn void program_end(int status);
