#include "guest/preamble/guard.h"

#include "guest/observer/call_stack.h"

struct guard guard;

bool guard_is_on(enum rule rule)
{
    return guard.armed && rules_enabled(&guard.policy->rules, rule);
}

static bool refuse(struct event event, PyObject *exception, const char *format, va_list args)
    PRINTF_LIKE(3, 0);

static bool refuse(struct event event, PyObject *exception, const char *format, va_list args)
{
    if (!guard_is_on(event.rule))
        return false;
    char detail[400];
    vsnprintf(detail, sizeof detail, format, args);
    event.detail = detail;
    guard.refusals += event.action != ACTION_QUIET;
    if (guard.on_refusal)
        guard.on_refusal(&event);
    if (!guard.observe && exception)
        PyErr_Format(exception, "%s", detail);
    return !guard.observe;
}

bool guard_refuse(enum rule rule, PyObject *exception, const char *format, ...)
{
    struct event event = {.rule = rule, .action = guard.observe ? ACTION_OBSERVED : ACTION_DENIED};
    va_list args;
    va_start(args, format);
    bool refused = refuse(event, exception, format, args);
    va_end(args);
    return refused;
}

bool guard_refuse_quietly(enum rule rule, PyObject *exception, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    bool refused =
        refuse((struct event){.rule = rule, .action = ACTION_QUIET}, exception, format, args);
    va_end(args);
    return refused;
}

static bool is_library(PyFrameObject *frame)
{
    if (!frame)
        return false;
    PyObject *builtins = PyFrame_GetBuiltins(frame);
    Py_XDECREF(builtins);
    return builtins == guard.real_builtins && frame_code(frame)->co_filename != guard.filename;
}

bool caller_is_library(void)
{
    return is_library(PyEval_GetFrame());
}

static bool holds_name(PyObject *tuple, PyObject *name)
{
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(tuple); i++) {
        PyObject *item = PyTuple_GET_ITEM(tuple, i);
        if (PyUnicode_CheckExact(item) && PyUnicode_Compare(item, name) == 0)
            return true;
    }
    return false;
}

bool caller_spells(PyObject *name)
{
    PyFrameObject *frame = PyEval_GetFrame();
    if (!is_library(frame))
        return false;
    PyCodeObject *code = frame_code(frame);
    /* abc asks for a class's subclasses from C. */
    return holds_name(code->co_names, name) || holds_name(code->co_consts, name) ||
           (strcmp(cpython_text(name), "__subclasses__") == 0 &&
            strcmp(cpython_text(code->co_name), "__subclasscheck__") == 0);
}

bool caller_is_importing(void)
{
    bool found = false;
    PyFrameObject *frame = (PyFrameObject *)Py_XNewRef(PyEval_GetFrame());
    while (!found && is_library(frame)) {
        found = strcmp(cpython_text(frame_code(frame)->co_filename),
                       "<frozen importlib._bootstrap>") == 0;
        Py_SETREF(frame, PyFrame_GetBack(frame));
    }
    Py_XDECREF(frame);
    return found;
}
