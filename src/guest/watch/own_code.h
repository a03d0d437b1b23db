/* The code objects that are the snippet's own: what it was compiled to, and what it evaluates. */
#pragma once

#include <Python.h>
#include <stdbool.h>

struct own_code {
    PyCodeObject *code;
    PyObject *bytes; /* its instructions as they were compiled */
    short *depths;   /* from stack_depths */
};

/* Keeps it for good, and tells `added` of each that is new. With `with_inner`, the functions and
 * classes that it defines come too. False if there is no room. */
bool own_code_add(PyCodeObject *code, bool with_inner, void (*added)(PyCodeObject *code));
/* NULL if it is not the snippet's. */
const struct own_code *own_code_find(const PyCodeObject *code);
void own_code_each(void (*visit)(PyCodeObject *code));
