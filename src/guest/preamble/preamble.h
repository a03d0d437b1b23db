/* The preamble layer: guards inside the interpreter. They are built once in the fork server, where
 * they do nothing, and armed in a child. Everything here needs the GIL. */
#pragma once

#include <Python.h>

#include "layers/landlock/grants.h"
#include "policy/policy.h"

/* The event is valid during the call only, and has no line. */
typedef void preamble_refusal_fn(const struct event *event);

/* `filename` is the object that the snippet's code will have as its file name. The policy must last
 * as long as the process. These two return false with a Python exception set. */
bool preamble_prepare(const struct policy *policy, PyObject *filename);
/* With `observe`, every guard reports and lets through. */
bool preamble_arm(const struct places *places, bool observe, preamble_refusal_fn *on_refusal);

/* While paused, the guards let everything through and report nothing. */
void preamble_pause(bool paused);

/* What `__builtins__` is to be for this code, or with NULL for any code. Borrowed; NULL where it is
 * the interpreter's own. */
PyObject *preamble_builtins(PyObject *code);

/* For printing a traceback, which then works as if no builtin had been removed. Whatever the
 * snippet has left for it to call gains no name. */
void preamble_with_all_builtins(void (*work)(void *context), void *context);

/* From now on refusals are counted, not reported. */
void preamble_count_only(void);
unsigned long preamble_refusals(void);
