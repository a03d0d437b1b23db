/* The observer: the one piece of code in the cell that decides which code is the snippet's. Lines,
 * the trace, exposure, values and completion all follow from that.
 *
 * Under a rule set it is told. A target compiles the snippet in its own way, so the observer
 * listens for the code that the target makes from text, and looks for the snippet's lines in that
 * text. What the snippet's code goes on to execute is the snippet's too. */
#pragma once

#include "guest/cpython/cpython.h"
#include "layers/landlock/grants.h"
#include "policy/policy.h"
#include "protocol/observer_map.h"

/* Each function may be NULL. */
struct snippet_search {
    const char *snippet; /* it must last */
    /* Whether text that is executed now can have come from the snippet. */
    bool (*is_due)(void);
    /* Told of each such code, just before it runs. */
    void (*found)(PyCodeObject *code);
};

extern struct observer_map observer_map;

/* In the fork server. Hooks are heard in the order that they were added, so this one hears what a
 * later one refuses. False with a Python exception set. */
bool observer_prepare(const struct policy *policy, const struct places *places);
struct interpreter_facts observer_facts(void);

/* Code with this very object as its file name is the snippet as it was written. */
void observer_know_filename(PyObject *filename);
/* For such code, just before it runs. */
void observer_take(PyObject *code);
/* Just before a target gets the snippet. */
void observer_seek(struct snippet_search search);
