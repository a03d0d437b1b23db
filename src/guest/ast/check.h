/* The ast layer: static rules over CPython's own tree. Runs inside the cell, holding the GIL. */
#pragma once

#include <Python.h>

#include "policy/policy.h"

struct ast_checker;

/* Builds every table once, before the first fork. It lives as long as the process, as must the
 * policy. */
struct ast_checker *ast_checker_new(const struct policy *policy, struct error *error);

/* The event is valid during the call only. */
typedef void ast_finding_fn(const struct event *event);

/* Reports every finding in an ast.Module parsed from `source`: sorted by position, without
 * duplicates, at most 1,000. With `observe`, none is denied. It imports nothing and runs none of
 * the snippet. False, with a Python exception set, if the walk could not be finished. */
bool ast_check(struct ast_checker *checker, PyObject *tree, const char *source, bool observe,
               ast_finding_fn *on_finding);
