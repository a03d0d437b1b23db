/* Under a target, Gauntlet has no guard of its own in the interpreter. */
#include "guest/observer/guard_ops.h"

#include "protocol/notice.h"

static void ignore_switch(bool on)
{
    (void)on;
}

static unsigned long no_refusals(void)
{
    return 0;
}

static PyObject *present_builtin(const char *name)
{
    return PyDict_GetItemString(PyEval_GetBuiltins(), name);
}

static PyObject *usual_builtins(PyObject *code)
{
    (void)code;
    return NULL;
}

static bool is_view(PyObject *module)
{
    (void)module;
    return false;
}

static void ignore_source(const char *source)
{
    (void)source;
}

static void show_exception(PyObject *error)
{
    notice_send(NOTICE_TRACEBACK, NULL, NULL);
    PyErr_Display((PyObject *)Py_TYPE(error), error, NULL);
}

static void prepare_nothing(struct withheld_test *test, const char *source)
{
    (void)test;
    (void)source;
}

static const char *no_rule(const struct withheld_test *test)
{
    (void)test;
    return "";
}

static const char *no_rule_for(const struct withheld_test *test, const char *name)
{
    (void)name;
    return no_rule(test);
}

const struct guard_ops guard_ops = {
    .pause = ignore_switch,
    .hush = ignore_switch,
    .refusals = no_refusals,
    .original_builtin = present_builtin,
    .builtins_for = usual_builtins,
    .is_view = is_view,
    .set_source = ignore_source,
    .show_exception = show_exception,
    .withheld_prepare = prepare_nothing,
    .withheld_subject = no_rule,
    .withheld_by = no_rule_for,
};
