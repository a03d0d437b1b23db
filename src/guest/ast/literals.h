/* The rules on the contents of string literals. */
#pragma once

#include "guest/ast/findings.h"

void literal_check_constant(struct scan *scan, int at);
/* For the literal `text`, into which the node at `at` formats values. */
void literal_check_sql(struct scan *scan, int at, PyObject *text);
/* For the literal `text`, which the call at `at` gives to the getter of that name. */
void literal_check_getter(struct scan *scan, int at, PyObject *getter, PyObject *text);
