#include "guest/observer/tree_walkers.h"

#include "base/text.h"
#include "guest/cpython/stops.h"
#include "guest/objects/contents.h"
#include "guest/observer/call_stack.h"
#include "guest/observer/dangers.h"
#include "guest/observer/observer.h"
#include "guest/observer/watch.h"

/* Each takes a sort of all the nodes so far. */
#define TREE_LIMIT 256

static struct node_mark *nodes;
static size_t used, room, trees;
static const PyCodeObject *parser; /* whose value is awaited; or NULL */
static struct snippet_lines parsed_lines;
static bool follows_values;
static struct walker_listener told;

/* It is kept, so that no other object can come to have its address. */
static void add_node(PyObject *object, PyTypeObject *base, bool is_called)
{
    if (!PyType_IsSubtype(Py_TYPE(object), base))
        return;
    size_t more = 2 * room + 32;
    struct node_mark *larger =
        used == room && used < MAP_NODE_LIMIT / 2 ? realloc(nodes, more * sizeof *nodes) : NULL;
    if (larger) {
        nodes = larger;
        room = more;
    }
    if (used < room)
        nodes[used++] = (struct node_mark){(uint64_t)Py_NewRef(object), 0, is_called};
    else
        watch_give_up("its syntax tree is too large");
}

/* Adds its children, and gives its line in the text. */
static int open_node(PyObject *node, PyTypeObject *base)
{
    PyObject *fields = PyObject_GenericGetDict(node, NULL);
    PyObject *name;
    PyObject *value;
    int line = 0;
    for (Py_ssize_t at = 0; fields && PyDict_Next(fields, &at, &name, &value);) {
        if (PyLong_CheckExact(value) && strcmp(cpython_text(name), "lineno") == 0)
            line = (int)PyLong_AsLong(value);
        else if (PyList_CheckExact(value))
            for (Py_ssize_t i = 0; i < Py_SIZE(value); i++)
                add_node(PyList_GetItem(value, i), base, false);
        else
            add_node(value, base, strcmp(cpython_text(name), "func") == 0);
    }
    Py_XDECREF(fields);
    return line;
}

static void add_tree(PyObject *tree)
{
    PyTypeObject *base = Py_TYPE(tree);
    while (base && strcmp(type_name(base), "ast.AST") != 0)
        base = PyType_GetSlot(base, Py_tp_base);
    size_t kept = used;
    if (base && trees++ < TREE_LIMIT)
        add_node(tree, base, false);
    for (size_t at = kept; at < used; at++) {
        int line = snippet_lines_number(&parsed_lines, open_node((PyObject *)nodes[at].node, base));
        if (line)
            nodes[kept++] = (struct node_mark){nodes[at].node, line, nodes[at].is_called};
    }
    if ((used = kept))
        qsort(nodes, used, sizeof *nodes, map_compare_nodes);
    observer_map.nodes = (uint64_t)nodes;
    observer_map.node_count = (uint32_t)used;
}

bool is_walked_statement(PyObject *object)
{
    return follows_values && map_find_node(nodes, observer_map.node_count, (uint64_t)object) &&
           is_instance_of(object, "stmt");
}

/* A function that only looks the tree over may return an expression for one, but no statement. */
bool gives_tree_away(const struct node_mark *node, PyObject *value)
{
    return is_instance_of((PyObject *)node->node, "expr") && is_walked_statement(value);
}

/* A walker may check a value on its way out, so only the outermost function for a node counts. */
static void on_return(PyFrameObject *frame, PyObject *value)
{
    if (frame_code(frame) == parser) {
        parser = NULL;
        if (value)
            add_tree(value);
        if (value && told.parsed)
            told.parsed(value, parsed_lines);
        follows_values = used && (watch_is_on() || told.evaluated);
        if (follows_values)
            stops_place(STOP_RETURN, NULL);
        else
            stops_listen(STOP_RETURN, NULL);
    } else if (follows_values) {
        const struct node_mark *node = value ? record_node(frame_record(frame)) : NULL;
        PyFrameObject *caller = node ? frame_caller(frame) : NULL;
        if (caller && record_node(frame_record(caller)) == node)
            node = NULL;
        if (!told.evaluated && node && gives_tree_away(node, value))
            dangers_report_tree();
        if (!told.evaluated)
            watch_value(node ? value : NULL, node && node->is_called);
        else if (node)
            told.evaluated(frame, node, value);
    }
    PyErr_Clear();
}

void tree_walkers_tell(struct walker_listener listener)
{
    told = listener;
}

void tree_walkers_expect_tree(struct snippet_lines lines)
{
    PyFrameObject *frame = PyEval_GetFrame();
    PyCodeObject *code = frame ? frame_code(frame) : NULL;
    if (!code || !text_ends_with(cpython_text(code_filename(code)), "/ast.py") ||
        !code_is_installed(code))
        return;
    parser = code;
    parsed_lines = lines;
    if (stops_listen(STOP_RETURN, on_return))
        stops_place(STOP_RETURN, code);
    else
        watch_give_up("the target has a trace function");
}

void tree_walkers_give_way(void)
{
    if (!follows_values || call_stack_line())
        return;
    follows_values = false;
    stops_listen(STOP_RETURN, NULL);
}

const struct node_mark *record_node(const void *record)
{
    const struct node_mark *node = NULL;
    for (int i = 0; observer_map.node_count && !node && i < WALKER_ARGUMENTS; i++)
        node = map_find_node(nodes, observer_map.node_count, (uint64_t)record_argument(record, i));
    return node;
}
