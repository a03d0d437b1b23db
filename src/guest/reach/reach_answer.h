/* The answer of MODE_REACH: routes from the allowed modules to dangerous objects. */
#pragma once

#include <Python.h>

#include "policy/policy.h"

/* Searches what a snippet with these globals could read, by attribute, item and from-import. The
 * preamble must be installed and counting its refusals. `question` is the greatest number of steps
 * from a module, then the milliseconds that the search may take, both in decimal.
 *
 * The answer is {"depth", "objects", "missing": [module, ...], "routes": [{"target", "steps",
 * "code", "type"}, ...]}, shortest first. A route is a candidate until a run has confirmed it:
 * `type` is what printing the type of its target must give.
 *
 * The caller frees it. NULL with a Python exception set. */
char *reach_answer(const struct policy *policy, PyObject *globals, const char *question);
