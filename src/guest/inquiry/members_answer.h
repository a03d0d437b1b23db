/* The answer of MODE_MEMBERS: what an expression is once the snippet has run, or which names there
 * are by then.
 *
 * {"type", "value", "doc", "refused", "members": [[NAME, RULE], ...], "left_out"}, or {"error"} if
 * the expression raised. RULE is the id of the rule that withholds the member, or "", and `refused`
 * the same for the expression. "before" says what the snippet itself raised, if it did. */
#pragma once

#include "guest/inquiry/inquiry.h"

struct members_question {
    char *source;      /* as much of the snippet as compiles */
    PyObject *code;    /* of that */
    const char *text;  /* the expression, or "" */
    PyObject *subject; /* its code; NULL if there is none or it is not valid */
    json_t *invalid;   /* why it is not */
};

/* Compiles both without making a tree, whose classes would show among object's subclasses. */
struct members_question members_prepare(const struct run_input *input);
/* `checker` is NULL where no static rules of ours apply. */
json_t *members_answer(const struct members_question *question, struct ast_checker *checker,
                       struct namespace names);
