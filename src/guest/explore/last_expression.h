/* The expression with which a snippet ends. No exception is left set. */
#pragma once

#include "guest/cpython/cpython.h"

struct last_expression {
    bool is_python;     /* the snippet parses */
    PyCodeObject *code; /* of the expression alone; NULL if the last statement is none */
    int line;           /* on which it starts */
};

/* The last line that has more than space and a comment. */
int last_line_of(const char *source);
/* What comes before `first_line` is left out, since it may be answers to a jail's menu. It may make
 * the classes of syntax trees, so ask only once the snippet has run. */
struct last_expression last_expression_of(const char *source, int first_line);
/* Its node in a tree of any kind. Borrowed; or NULL. */
PyObject *last_expression_in(PyObject *tree);
