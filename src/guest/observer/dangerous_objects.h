/* The one list of what a snippet should not get hold of. The watch reports these as exposure, and
 * `reach` searches for routes to them. */
#pragma once

#include "guest/cpython/cpython.h"

/* A module that gives away the host or the interpreter, as does each of its functions. */
struct dangerous_module {
    const char *name;
    const char *front; /* the module that people know it by, whose import grants it */
    /* Its classes that count, and the functions that are as good as the whole module. */
    const char *members[8];
    bool only_opens_files; /* so it is no gain where `open` is granted */
};

/* It ends with a row of zeroes. An earlier row names what two share. */
extern const struct dangerous_module dangerous_modules[];
/* It ends with NULL. */
extern const char *const dangerous_builtins[];

/* NULL if it is not dangerous. */
const struct dangerous_module *dangerous_module_find(const char *name);
/* Whether it is CPython's own `__subclasses__`, bound or not, and no guard that has its name. */
bool lists_subclasses(PyObject *object);
/* Whether it is that, bound to `object`. */
bool lists_all_classes(PyObject *object);
