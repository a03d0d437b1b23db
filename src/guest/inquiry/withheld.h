/* Which rule would keep a name or a member from a snippet. It asks the layers themselves: the
 * static rules about the spelling, and the preamble by reading the member. */
#pragma once

#include "guest/inquiry/inquiry.h"

struct withheld_test {
    PyObject *object; /* whose members are asked about; NULL for the names in scope */
    struct namespace names;
    const char *expression; /* that gives the object */

    struct ast_checker *checker; /* or NULL */
    PyObject *tree;              /* of the snippet */
    int lines;                   /* that it has */
    size_t own_findings;         /* of the expression alone */
    const char *own_rule;
};

/* Call it before the expression is evaluated, and then set `object`. */
struct withheld_test withheld_prepare(struct ast_checker *checker, const char *source,
                                      const char *expression, struct namespace names);
/* Each gives a rule's id, or "". The first is about the expression, once it has been evaluated. */
const char *withheld_subject(const struct withheld_test *test);
const char *withheld_by(const struct withheld_test *test, const char *name);
