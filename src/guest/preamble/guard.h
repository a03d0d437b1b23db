/* What the preamble's guards share: the policy, how to refuse, and who is calling. */
#pragma once

#include "guest/cpython/cpython.h"
#include "guest/preamble/preamble.h"

struct guard {
    const struct policy *policy;
    const struct preamble_rules *rules;
    PyObject *filename;
    PyObject *real_builtins; /* the dictionary that libraries have */
    bool armed;
    bool observe;
    preamble_refusal_fn *on_refusal;
    unsigned long refusals;
};

/* Hooks in the interpreter's own types get no context, so there is one for the process. */
extern struct guard guard;

/* Whether the preamble is armed and the rule not disabled. */
bool guard_is_on(enum rule rule);
/* Reports it if the rule is on. True if the operation must fail; then `exception`, unless it is
 * NULL, has been raised with the same words. */
bool guard_refuse(enum rule rule, PyObject *exception, const char *format, ...) PRINTF_LIKE(3, 4);
/* Refuses what is not the snippet's doing, with an event that decides no verdict. */
bool guard_refuse_quietly(enum rule rule, PyObject *exception, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Whether the innermost frame runs a library's code. That is code with the interpreter's own
 * builtins, which neither the snippet nor any text evaluated for it is given. */
bool caller_is_library(void);
/* Whether a library is calling, and has the name in its code: so it asks for itself. */
bool caller_spells(PyObject *name);
/* Whether a library is being imported, with nothing of the snippet's in between. */
bool caller_is_importing(void);
