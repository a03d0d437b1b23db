/* Some code parses and is still not valid Python, and only the compiler can say so. Compiling costs
 * as much as parsing, and is quadratic for some programs, so a check that runs nothing compiles
 * only the statements that the compiler could object to. */
#pragma once

#include <Python.h>

/* A new ast.Module, of those top-level statements of `module` that are not plainly valid. It fails
 * to compile just if `module` does, with the same error. NULL with a Python exception set. */
PyObject *ast_statements_to_compile(PyObject *module);
