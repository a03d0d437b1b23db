/* What an object is called, in a way that holds in every run: see protocol/exploration.h. No Python
 * code is run, and no exception is left set. */
#pragma once

#include "guest/cpython/cpython.h"

#define SIGNATURE_LIMIT 200

struct signature {
    const char *kind; /* "module", "class", "function", "method", "frame" or "instance" */
    /* Such as "posix" and "system". The first is "" where the second says it all. */
    char owner[SIGNATURE_LIMIT / 2];
    char name[SIGNATURE_LIMIT / 2];
};

/* The name in a module's own dictionary; "" for anything else. Valid as long as the module. */
const char *module_name_of(PyObject *object);

void signature_of(PyObject *object, struct signature *signature);
/* Without the digest. The caller frees it. */
char *signature_text(PyObject *object);
