/* The answer of MODE_SURVEY: what a piece of code imports, and what code it hands to a sandbox. */
#pragma once

#include <Python.h>

/* {"imports": [...], "tests": N, "complete": ..., "strings": [...], "unread": [...]}.
 *
 * Each of `strings` has `code`, its `imports`, the `line` of its literal, the `callee`, the `title`
 * of its test or null, how many `repeats` it has elsewhere, and the `profile` and `timeout` that
 * went with it, or null. Each of `unread` is handed over in the same way, and has `what` it is in
 * the place of `code`. `complete` is false if the script was too much to follow to its end.
 *
 * The caller frees it. NULL with a Python exception set. */
char *survey_answer(PyObject *tree);
