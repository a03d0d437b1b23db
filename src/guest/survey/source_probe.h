/* Small questions about a piece of text or its tree, which CPython's parser answers. */
#pragma once

#include <Python.h>
#include <jansson.h>
#include <stdbool.h>

/* The tree of a module, or NULL with no exception set. `unfinished`, which may be NULL, tells
 * whether more lines could make it valid. */
PyObject *probe_parse(const char *text, bool *unfinished);
/* Whether it has more than names, literals and operators, as "a/b.txt" and "data-science" have. */
bool probe_does_something(PyObject *tree);
/* An array of the top-level modules that it imports, each once. */
json_t *probe_imports(PyObject *tree);

/* These take a node of such a tree, and lend what they return. All accept NULL. */
bool probe_is(PyObject *node, const char *type);
/* NULL if the field is absent or None. */
PyObject *probe_field(PyObject *node, const char *name);
/* "" unless the field is a string. */
const char *probe_text(PyObject *node, const char *name);
int probe_number(PyObject *node, const char *name);
/* Of a field that is a list. An item that is None or past the end is NULL. */
size_t probe_count(PyObject *node, const char *name);
PyObject *probe_item(PyObject *node, const char *name, size_t index);

/* The answer as text, which the caller frees. NULL, with a Python exception set, if it is more than
 * a notice holds. Drops the reference. */
char *probe_answer(json_t *answer);
