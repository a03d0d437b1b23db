/* What an object holds. None of these leaves an exception set. */
#pragma once

#include "guest/cpython/cpython.h"

/* None, or a number or a text of Python's own types. */
bool is_atom(PyObject *object);
bool is_mapping(PyObject *object);
/* A list or a tuple. */
bool is_sequence(PyObject *object);
/* A dict, list, tuple or set, or a class's view of its dict, and of no subclass. */
bool is_bare_container(PyObject *object);
/* For a class that is written in C, such as "ast.AST", whose module need not be loaded. */
bool is_instance_of(PyObject *object, const char *class_name);

/* What a class, or one of its bases, has under that name. Borrowed; or NULL. */
PyObject *class_lookup(PyTypeObject *type, const char *name);

/* Each of these is a new reference, or NULL. Only the first may run Python code. */

/* A list of a mapping's keys. */
PyObject *mapping_keys(PyObject *mapping);
/* The dictionary of an object that is no class. */
PyObject *instance_dictionary(PyObject *object);
/* A new dictionary of what an instance has in its own, and in its slots. */
PyObject *instance_fields(PyObject *object);
