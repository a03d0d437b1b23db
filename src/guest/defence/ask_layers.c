#include "guest/defence/ask_layers.h"

#include "guest/ast/check.h"
#include "guest/preamble/guard.h"

/* The layers' callbacks get no context. */
static struct {
    int after_line;
    size_t count;
    const char *last_rule;
} heard;

static void hear(const struct event *event)
{
    if (event->action == ACTION_QUIET || (event->line && event->line <= heard.after_line))
        return;
    heard.count++;
    heard.last_rule = rule_ids[event->rule];
}

static void listen_after(int line)
{
    heard.after_line = line;
    heard.count = 0;
    heard.last_rule = "";
}

/* Checks the snippet as if this expression followed it. */
static void check(const struct withheld_test *test, const char *expression)
{
    listen_after(test->lines);
    if (!test->tree)
        return;
    struct buf text = {0};
    for (int i = 0; i < test->lines; i++)
        buf_putc(&text, '\n');
    buf_puts(&text, expression);
    PyObject *added = cpython_compile(text.data, SNIPPET_FILENAME, Py_file_input, PyCF_ONLY_AST);
    PyObject *statements = added ? PyObject_GetAttrString(added, "body") : NULL;
    PyObject *body = statements ? PyObject_GetAttrString(test->tree, "body") : NULL;
    Py_ssize_t end = body ? PyList_GET_SIZE(body) : 0;
    if (body && PyList_SetSlice(body, end, end, statements) == 0) {
        ast_check(test->checker, test->tree, text.data, true, hear);
        PyErr_Clear();
        PyList_SetSlice(body, end, PyList_GET_SIZE(body), NULL);
    }
    PyErr_Clear();
    Py_XDECREF(body);
    Py_XDECREF(statements);
    Py_XDECREF(added);
    buf_free(&text);
}

void withheld_prepare(struct withheld_test *test, const char *source)
{
    test->lines = 1;
    for (const char *at = source; (at = strchr(at, '\n')); at++)
        test->lines++;
    test->tree = test->checker
                     ? cpython_compile(source, SNIPPET_FILENAME, Py_file_input, PyCF_ONLY_AST)
                     : NULL;
    PyErr_Clear();
    check(test, test->expression);
    test->expression_findings = heard.count;
    test->expression_rule = heard.last_rule;
    guard.on_refusal = hear;
    listen_after(0);
}

const char *withheld_subject(const struct withheld_test *test)
{
    return test->expression_findings ? test->expression_rule : heard.last_rule;
}

/* A new reference, or NULL. */
static PyObject *read_guarded(const struct withheld_test *test, const char *name)
{
    PyObject *code = test->object ? NULL : Py_CompileString(name, SNIPPET_FILENAME, Py_eval_input);
    PyObject *value = code ? inquiry_execute(code, test->names) : NULL;
    if (test->object) {
        preamble_pause(false);
        value = PyObject_GetAttrString(test->object, name);
        preamble_pause(true);
    }
    PyErr_Clear();
    Py_XDECREF(code);
    return value;
}

const char *withheld_by(const struct withheld_test *test, const char *name)
{
    listen_after(0);
    PyObject *value = read_guarded(test, name);
    const char *guarded = heard.last_rule;
    /* Some rules are only about calls. */
    const char *call = !value || PyCallable_Check(value) ? "()" : "";
    char *spelled = test->object ? xasprintf("(%s\n).%s%s", test->expression, name, call)
                                 : xasprintf("%s%s", name, call);
    check(test, spelled);
    free(spelled);
    Py_XDECREF(value);
    return heard.count > test->expression_findings ? heard.last_rule : guarded;
}
