/* gauntlet-python, the program inside the cell: what its parts share. */
#pragma once

#include <Python.h>

#include "guest/ast/check.h"
#include "protocol/guest_protocol.h"

#define SNIPPET_FILENAME "<snippet>"

struct guest {
    const char *prefix;
    struct strlist sites; /* all that may be read for --site */
    size_t site_count;    /* the first of those, from which modules are imported */
    struct setup setup;
    struct policy *policy; /* without the rules that the profile's `builtins` lift */
    char *preloads;        /* scripts, each with its NUL, and then an empty one */
    struct ast_checker *checker;
    PyObject *filename;
    PyObject *compile;
    PyObject *reseed; /* numpy.random.seed, where that is loaded */
};
