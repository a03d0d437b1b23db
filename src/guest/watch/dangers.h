/* Exposure: the dangerous objects that the profile does not grant, and whether a value is one. */
#pragma once

#include <Python.h>

#include "policy/policy.h"

void dangers_prepare(const struct policy *policy);
/* Reports the value, once, if it is dangerous. Accepts NULL. May leave an exception set. */
void dangers_check(PyObject *value);
