/* The modes that run a snippet to learn something of it, apart from the run that gives its verdict.
 *
 * MODE_VALUE answers {"finished", "value", "error", "plain"}: whether the code came to its end, and
 * the repr() of its last expression, which is null for None, or why that could not be had. `plain`
 * says that it was worked out apart from the target. For MODE_MEMBERS see members_answer.h. */
#pragma once

#include <jansson.h>

#include "guest/guest.h"

struct namespace
{
    PyObject *globals;
    PyObject *locals;
};

/* Under a rule set, with the preamble paused. The caller frees it. NULL with an exception set. */
char *inquiry_answer(const struct guest *guest, const struct run_settings *settings,
                     const struct run_input *input);

/* The parts, which a target needs too. None leaves an exception set. */

/* A field of a node. Borrowed; NULL if the node is not of that type. */
PyObject *inquiry_field(PyObject *node, const char *type, const char *field);
/* The code of an expression's node; or NULL. */
PyObject *inquiry_compile_expression(PyObject *node);
/* Takes the last statement off a module's tree if it is an expression that may have a value, and
 * returns it as code; otherwise NULL. */
PyObject *inquiry_take_last_expression(PyObject *tree);
/* Runs the tree and then `last`, which may be NULL, and gives MODE_VALUE's answer. */
json_t *inquiry_evaluate(PyObject *tree, PyObject *last, struct namespace names);
/* That answer for a value, which is NULL if the code raised. */
json_t *inquiry_value(PyObject *value);

/* Runs code with the preamble armed. NULL with an exception set. */
PyObject *inquiry_execute(PyObject *code, struct namespace names);
/* The first `limit` bytes of a str, as JSON; takes the reference. For NULL it is the words of the
 * pending exception. */
json_t *inquiry_text(PyObject *text, size_t limit);
