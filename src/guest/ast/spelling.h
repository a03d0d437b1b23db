/* The rules that go by how code is spelled, whatever its names are bound to. */
#pragma once

#include "guest/ast/findings.h"

/* With ast.follow_bindings, it leaves names, getters and the members of modules to follow.h. */
void spelling_check(struct scan *scan);

/* The findings that both ways of checking make, in the same words. */
void flag_name(struct scan *scan, int at);
void flag_module_name(struct scan *scan, enum rule rule, int at, PyObject *name);
