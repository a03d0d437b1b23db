/* The steps of a route, and how to spell each so that the static rules let it through. */
#pragma once

#include <Python.h>

#include "policy/policy.h"

/* Those from STEP_VALUE on are roundabout: of two routes of one length, the plainer is kept. */
enum step {
    STEP_NONE, /* the static rules leave no way to spell it */
    STEP_IMPORT,
    STEP_FROM_IMPORT,
    STEP_ATTRIBUTE,
    STEP_ITEM,
    STEP_VALUE,   /* of a dictionary, by position */
    STEP_GETATTR, /* with a name built at run time */
    STEP_PATTERN, /* a class pattern's keyword */
};

/* An object that the search has reached. It owns both references. */
struct place {
    PyObject *object;
    PyObject *key; /* a name, a dictionary's key or a position */
    size_t parent; /* meaningless for STEP_IMPORT */
    enum step step;
    int steps;
    int detours; /* roundabout steps on the way here */
};

/* The name whose import gives a snippet this very object; NULL if there is none. */
const char *route_importable(const struct policy *policy, PyObject *object);
/* The plainest way to read `owner.name`, which is `value`. */
enum step route_attribute_step(const struct policy *policy, PyObject *owner, PyObject *name,
                               PyObject *value);
/* A snippet that binds the object at `at` to `target`. The caller frees it. */
char *route_code(const struct policy *policy, const struct place *places, size_t at);
/* Its `module`, `member`, `attribute` and `by_pattern`, as research/reach.h describes them. */
json_t *route_parts(const struct policy *policy, const struct place *places, size_t at);
