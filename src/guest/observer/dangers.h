/* Exposure: the dangerous objects that the profile does not grant, and whether a value is one. */
#pragma once

#include "guest/cpython/cpython.h"
#include "policy/policy.h"

void dangers_prepare(const struct policy *policy);
/* Reports a dangerous value, and again only if its line was not known. Accepts NULL. May leave an
 * exception set. */
void dangers_check(PyObject *value);
/* For a snippet that holds a part of the tree which its target is walking. */
void dangers_report_tree(void);
