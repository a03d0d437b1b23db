/* The interactive prompt prints the value of a bare expression, and a script does not. */
#pragma once

#include <Python.h>
#include <stdbool.h>

/* Whether the module has a bare expression outside its functions and classes. */
bool echo_has_expression(PyObject *tree);
/* The code with each of those, but for a call of print, passed to a function that prints it so.
 * `count` says how many there were. Code that is not valid stays as it is. The caller frees it. */
char *echo_add(const char *code, size_t *count);
