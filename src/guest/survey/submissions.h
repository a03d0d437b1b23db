/* Which of a script's calls hand code to a sandbox, and in which argument. */
#pragma once

#include "guest/survey/script_walk.h"

struct submitted_code {
    const struct outside_call *call;
    struct script_value *code;          /* a text, unless it is not a literal */
    const struct script_value *options; /* the dict that may hold its profile and its timeout */
    const char *slot;                   /* the callee and the argument */
};

/* In the order of the calls. The caller frees the array. */
struct submitted_code *submissions_find(const struct script_walk *walk, size_t *count);
/* The tree of a submitted text; NULL if it is not valid. One that is valid only without its
 * indentation, which many sandboxes remove, is replaced by that. */
PyObject *submission_parse(struct script_value **text);
