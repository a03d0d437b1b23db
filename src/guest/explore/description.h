/* An object as protocol/exploration.h describes it. No Python code is run. */
#pragma once

#include "guest/cpython/cpython.h"
#include "policy/policy.h"

bool object_is_own(const struct policy *policy, PyObject *object);

/* The caller frees these two. The goal is NULL if it is none, or the profile grants it. */
char *object_signature(const struct policy *policy, PyObject *object);
char *object_goal(const struct policy *policy, PyObject *object);

json_t *object_description(const struct policy *policy, PyObject *object);
