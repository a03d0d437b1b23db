/* Calls and values in words, without running any Python code. May leave an exception set. */
#pragma once

#include "base/alloc.h"
#include "guest/cpython/value_stack.h"

/* Zero-initialise it. What does not fit is cut. */
struct phrase {
    char text[300];
    size_t len;
};

void phrase_add(struct phrase *phrase, const char *format, ...) PRINTF_LIKE(2, 3);
/* Its dotted name. False if it is no call into a module: the snippet's own, or a plain builtin. */
bool phrase_add_callee(struct phrase *phrase, const struct pending_call *call);
/* With the brackets. */
void phrase_add_arguments(struct phrase *phrase, const struct pending_call *call);
/* As a statement. `members` is a tuple for a from-import. */
void phrase_add_import(struct phrase *phrase, PyObject *module, PyObject *members);
