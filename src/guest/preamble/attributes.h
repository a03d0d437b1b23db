/* Guards in the attributes that lead from ordinary objects to the interpreter's internals. */
#pragma once

#include "guest/preamble/guard.h"

/* Wraps their descriptors in every native type. Each returns false with a Python exception set. */
bool attributes_prepare(void);
/* Guards the types of modules that have been imported since. */
bool attributes_refresh(void);

/* Whether the guard on that attribute is about such a value, on whatever object. */
bool attributes_cover(PyObject *name, PyObject *value);
/* Whether the caller must not have the value of that attribute; if so, the refusal is raised. */
bool attributes_refuse(PyObject *name, PyObject *value);

/* Sets an attribute of a type that Python code may not change. */
bool attributes_replace(PyTypeObject *type, const char *name, PyObject *descriptor);
/* Whether so few classes store that name that each of them can afford a guard, unlike `obj`. */
bool attributes_are_rare(PyObject *name);
