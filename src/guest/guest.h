/* gauntlet-python, the program inside the cell: what its parts share. */
#pragma once

#include <Python.h>

#include "guest/ast/check.h"
#include "protocol/guest_protocol.h"

#define SNIPPET_FILENAME "<snippet>"

struct guest {
    const char *prefix;
    struct setup setup;
    struct policy *policy;
    struct ast_checker *checker;
    PyObject *filename;
    PyObject *compile;
    PyObject *reseed; /* numpy.random.seed, where that is loaded */
};
