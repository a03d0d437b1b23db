/* The question of which rule would keep a name or a member from a snippet. The guard answers it, in
 * three steps of observer/guard_ops.h:
 *
 *   withheld_prepare   before the expression is evaluated; then set `object`
 *   withheld_subject   the id of the rule that refuses the expression, or ""
 *   withheld_by        the id of the rule that refuses one name, or "" */
#pragma once

#include "guest/inquiry/inquiry.h"

struct withheld_test {
    PyObject *object; /* whose members are asked about; NULL for the names in scope */
    struct namespace names;
    const char *expression;      /* that gives the object */
    struct ast_checker *checker; /* or NULL */

    /* The guard fills these in. */
    PyObject *tree;             /* of the snippet */
    int lines;                  /* that it has */
    size_t expression_findings; /* of the expression alone */
    const char *expression_rule;
};
