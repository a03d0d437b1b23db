/* Whose code the calling thread is in, going by the files that its frames name. Unlike the
 * preamble's own test, this holds under any rules and with the preamble off. A snippet that can
 * compile code can lie to it, so nothing is allowed on its word alone. All of it needs the GIL. */
#pragma once

#include <Python.h>
#include <stdbool.h>

#include "layers/landlock/grants.h"

/* `filename` is the object that the snippet's code will have as its file name. */
void call_stack_prepare(const struct places *places, PyObject *filename);

/* Borrowed: the frame keeps each. */
PyCodeObject *frame_code(PyFrameObject *frame);
PyFrameObject *frame_caller(PyFrameObject *frame);

/* Whether it is from the interpreter's installation, which no run can change. */
bool code_is_installed(const PyCodeObject *code);
/* Whether it runs the import machinery. */
bool frame_is_importers(PyFrameObject *frame);
/* The innermost frame of the import machinery, if only installed code has run since; or NULL. */
PyFrameObject *call_stack_importer(void);
/* Whether every frame that is newer than `base`, which may be NULL, runs installed code. */
bool call_stack_is_installed_since(const PyFrameObject *base);
/* The snippet's innermost line; 0 if it has no frame here. */
int call_stack_line(void);
