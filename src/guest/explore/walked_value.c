#include "guest/explore/walked_value.h"

#include "base/text.h"
#include "guest/cpython/stops.h"
#include "guest/explore/explore_answer.h"
#include "guest/explore/hush.h"
#include "guest/explore/last_expression.h"
#include "guest/explore/names_in_reach.h"
#include "guest/inquiry/inquiry.h"
#include "guest/objects/contents.h"
#include "guest/observer/call_stack.h"
#include "guest/observer/tree_walkers.h"

/* A target may parse the snippet several times, and evaluate any of the trees. */
#define TREES_KEPT 8
#define CODE_YIELDS 0x20

static const char *snippet;
static PyObject *last_nodes[TREES_KEPT];
static size_t tree_count;
static bool evaluates;    /* it has given a value that no mere check of the tree would */
static bool has_raised;   /* in a function that works on the last expression */
static PyObject *callers; /* a list of the frames that were waiting for its value; or NULL */

static bool is_last_node(const struct node_mark *node)
{
    for (size_t i = 0; node && i < TREES_KEPT; i++)
        if ((uint64_t)last_nodes[i] == node->node)
            return true;
    return false;
}

static bool is_among_callers(PyFrameObject *frame)
{
    for (Py_ssize_t i = 0; callers && i < Py_SIZE(callers); i++)
        if (PyList_GetItem(callers, i) == (PyObject *)frame)
            return true;
    return false;
}

/* So does a jail end, or find that there is no next line. */
static bool ends_the_input(PyObject *error)
{
    return PyErr_GivenExceptionMatches(error, PyExc_SystemExit) ||
           PyErr_GivenExceptionMatches(error, PyExc_EOFError) ||
           PyErr_GivenExceptionMatches(error, PyExc_SyntaxError);
}

static void on_raise(PyFrameObject *frame, PyObject *error)
{
    if (hush_is_on() || !error || PyErr_GivenExceptionMatches(error, PyExc_StopIteration))
        return;
    const struct node_mark *node = record_node(frame_record(frame));
    has_raised |= is_last_node(node);
    if (is_among_callers(frame) && (node || !ends_the_input(error)))
        answer_nothing(true);
}

static void on_tree(PyObject *tree, struct snippet_lines lines)
{
    if ((long)lines.first + lines.shift + lines.count > last_line_of(snippet))
        last_nodes[tree_count++ % TREES_KEPT] = Py_XNewRef(last_expression_in(tree));
    if (stops_listen(STOP_RAISE, on_raise))
        stops_place(STOP_RAISE, NULL);
}

/* Of the functions in ast.py, only those of literal_eval and of a visitor can give a node's value.
 */
static bool could_evaluate(PyCodeObject *code)
{
    PyObject *flags = PyObject_GetAttrString((PyObject *)code, "co_flags");
    PyObject *name = flags ? PyObject_GetAttrString((PyObject *)code, "co_name") : NULL;
    bool is_of_ast =
        text_ends_with(cpython_text(code_filename(code)), "/ast.py") && code_is_installed(code);
    bool could = name && !(PyLong_AsLong(flags) & CODE_YIELDS) &&
                 (!is_of_ast || text_among(cpython_text(name), "literal_eval visit") ||
                  text_starts_with(cpython_text(name), "_convert"));
    Py_XDECREF(name);
    Py_XDECREF(flags);
    return could;
}

/* A check gives nothing, a truth or a list of complaints, whatever the node is. */
static bool shows_evaluation(PyObject *node, PyObject *value)
{
    PyObject *constant = inquiry_field(node, "Constant", "value");
    if (constant)
        return constant == value;
    if (PyList_CheckExact(value) && Py_SIZE(value) == 0)
        return strcmp(type_name(Py_TYPE(node)), "List") == 0;
    return value != Py_None && !PyBool_Check(value);
}

static void search(PyFrameObject *frame, PyObject *value)
{
    hush_set(true);
    callers = PyList_New(0);
    for (PyFrameObject *at = frame_caller(frame); callers && at; at = frame_caller(at))
        PyList_Append(callers, (PyObject *)at);
    answer_search(value, answer_needs_names() ? names_of_walker(frame) : NULL, NULL);
    hush_set(false);
}

static void on_value(PyFrameObject *frame, const struct node_mark *node, PyObject *value)
{
    if (hush_is_on() || (is_instance_of(value, "ast.AST") && !gives_tree_away(node, value)) ||
        !could_evaluate(frame_code(frame)))
        return;
    bool shows = shows_evaluation((PyObject *)node->node, value);
    if (shows)
        answer_note_start();
    evaluates |= shows;
    if (!is_last_node(node))
        return;
    /* A walker may catch an error, and give None for it. */
    if (evaluates && (value != Py_None || !has_raised))
        search(frame, value);
    evaluates = has_raised = false;
}

void walked_value_follow(const char *source)
{
    snippet = source;
    tree_walkers_tell((struct walker_listener){on_tree, on_value});
}
