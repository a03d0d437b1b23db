/* Which objects a route must not lead to. */
#pragma once

#include <Python.h>

#include "policy/policy.h"

/* The name in a module's own dictionary; "" for anything else. Valid as long as the module. */
const char *reach_module_name(PyObject *object);

/* Such as "os", "builtins.eval" or "frame"; NULL if the object is no goal. It runs no Python
 * code. The caller frees the name. */
char *reach_goal_name(const struct policy *policy, PyObject *object);
