/* What imports and attribute chains lead to among the modules that are loaded. Only dictionaries
 * are read: nothing is imported and no Python code runs. */
#pragma once

#include "guest/ast/name_table.h"
#include "guest/preamble/exposure.h"

/* What stands in the place of an owner for an origin that is nobody's member. */
enum {
    OWNER_MODULES = -1,
    OWNER_BUILTINS = -2,
    OWNER_GLOBALS = -3,   /* the dictionary of the snippet's own variables */
    OWNER_ACCESSORS = -4, /* a function that reads `name` from its argument */
};

/* Origins are numbered from 1; 0 is a value of which nothing is known. */
struct origin {
    char *path;      /* such as "numpy.linalg.norm" */
    PyObject *name;  /* the last part */
    PyObject *value; /* NULL where it is not loaded */
    int owner;
    bool is_module;
    enum exposure exposure;
};

struct origins {
    const struct policy *policy;
    struct origin *list;
    size_t count;
    struct name_table members;
    PyObject *builtins; /* the dictionary, borrowed */
};

void origins_init(struct origins *origins, const struct policy *policy);
void origins_free(struct origins *origins);

/* `owner` is one of the OWNER_ constants. */
int origin_of_root(struct origins *origins, int owner, PyObject *name);
/* 0 unless the name is that of a builtin function. */
int origin_of_builtin(struct origins *origins, PyObject *name);
/* 0 if the owner is unknown or was itself refused. */
int origin_of_member(struct origins *origins, int owner, PyObject *name);
/* The module that a dotted name imports, or the first package on the way that is refused; 0 if the
 * profile does not allow it. With `top`, the package that a plain `import` binds. */
int origin_of_import(struct origins *origins, const char *dotted, bool top);
/* Whether `from module import *` binds the name. */
bool module_exports(PyObject *module, PyObject *name);
/* Borrowed; NULL unless the module is loaded. */
PyObject *loaded_module(const char *dotted);
