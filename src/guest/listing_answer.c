#include "guest/listing_answer.h"

#include "base/json.h"
#include "base/text.h"
#include "guest/ast/tree.h"
#include "guest/preamble/guard.h"
#include "guest/server/invalid.h"

#define LINES_AROUND 150
#define ROW_LIMIT 3000
#define TEXT_LIMIT 80
#define DEPTH_LIMIT 200

struct rows {
    struct buf text;
    size_t count;
    int from; /* the lines that are wanted */
    int to;
};

/* `place` is the start's line and column, and then the end's. False once it is full. */
static bool add_row(struct rows *rows, int depth, const int *place, const char *text)
{
    if (place[0] && (place[2] < rows->from || place[0] > rows->to))
        return true;
    if (++rows->count == ROW_LIMIT)
        buf_printf(&rows->text, "0 0 0 0 0 (cut at the limit of %d rows)\n", ROW_LIMIT);
    if (rows->count >= ROW_LIMIT)
        return false;
    size_t len = utf8_valid_prefix(text, strnlen(text, TEXT_LIMIT));
    buf_printf(&rows->text, "%d %d %d %d %d ", depth, place[0], place[1], place[2], place[3]);
    text_escape(&rows->text, text, len, "");
    buf_puts(&rows->text, text[len] ? "...\n" : "\n");
    return true;
}

static char *describe_node(const struct node *node)
{
    PyObject *value = node->kind == KIND_CONSTANT ? grammar_get(node->object, KEY_VALUE) : NULL;
    PyObject *shown = value ? PyObject_Repr(value) : NULL;
    PyObject *sign = grammar_get(node->object, KEY_OP);
    PyErr_Clear();
    const char *detail = shown  ? cpython_text(shown)
                         : sign ? Py_TYPE(sign)->tp_name
                                : name_text(node->text);
    const char *field = name_text(node->field->name);
    bool named = node->parent > 0;
    char *text =
        xasprintf("%s%s%s%s%.*s", named ? field : "", named ? ": " : "",
                  Py_TYPE(node->object)->tp_name, *detail ? " " : "", 2 * TEXT_LIMIT, detail);
    Py_XDECREF(shown);
    return text;
}

static bool list_tree(struct rows *rows, PyObject *root)
{
    struct tree tree;
    bool ok = tree_build(&tree, root);
    int *depths = xcalloc((size_t)tree.count + 1, sizeof *depths);
    for (int at = 1; ok && at < tree.count && rows->count < ROW_LIMIT; at++) {
        const struct node *node = &tree.nodes[at];
        const int place[] = {node_number(node, KEY_LINENO), node_number(node, KEY_COL_OFFSET),
                             node_number(node, KEY_END_LINENO),
                             node_number(node, KEY_END_COL_OFFSET)};
        char *text = describe_node(node);
        depths[at] = depths[node->parent] + 1;
        add_row(rows, depths[at] - 1, place, text);
        free(text);
    }
    free(depths);
    tree_free(&tree);
    return ok;
}

static int number_in(PyObject *object, const char *attribute)
{
    PyObject *value = object ? PyObject_GetAttrString(object, attribute) : NULL;
    int number = value && PyLong_Check(value) ? (int)PyLong_AsLong(value) : 0;
    PyErr_Clear();
    Py_XDECREF(value);
    return number;
}

static bool list_instruction(struct rows *rows, PyObject *instruction, int depth)
{
    PyObject *where = PyObject_GetAttrString(instruction, "positions");
    const int place[] = {number_in(where, "lineno"), number_in(where, "col_offset"),
                         number_in(where, "end_lineno"), number_in(where, "end_col_offset")};
    PyObject *name = PyObject_GetAttrString(instruction, "opname");
    PyObject *words = name ? PyObject_GetAttrString(instruction, "argrepr") : NULL;
    PyObject *number = words ? PyObject_GetAttrString(instruction, "arg") : NULL;
    PyObject *plain = number && number != Py_None ? PyObject_Str(number) : NULL;
    const char *argument =
        *cpython_text(words) || !plain ? cpython_text(words) : cpython_text(plain);
    bool is_code = text_starts_with(argument, "<code object ");
    char *text = xasprintf("%4d %-16s %.*s%s", number_in(instruction, "offset"), cpython_text(name),
                           is_code ? (int)(strstr(argument, " at 0x") - argument) : 2 * TEXT_LIMIT,
                           argument, is_code ? ">" : "");
    bool room = add_row(rows, depth, place, text);
    free(text);
    PyObject *const made[] = {where, name, words, number, plain};
    for (size_t i = 0; i < ARRAY_LEN(made); i++)
        Py_XDECREF(made[i]);
    return room;
}

static bool list_code(struct rows *rows, PyObject *dis, PyCodeObject *code, int depth)
{
    char *title = xasprintf("%s:", cpython_text(code->co_qualname));
    bool room = depth == 0 || add_row(rows, depth - 1, (const int[4]){0}, title);
    free(title);
    PyObject *instructions = PyObject_CallMethod(dis, "get_instructions", "O", code);
    for (PyObject *one; instructions && room && (one = PyIter_Next(instructions)); Py_DECREF(one))
        room = list_instruction(rows, one, depth);
    Py_XDECREF(instructions);
    for (Py_ssize_t i = 0; room && !PyErr_Occurred() && i < Py_SIZE(code->co_consts); i++) {
        PyObject *inner = PyTuple_GET_ITEM(code->co_consts, i);
        if (PyCode_Check(inner) && depth < DEPTH_LIMIT)
            room = list_code(rows, dis, (PyCodeObject *)inner, depth + 1);
    }
    return room;
}

/* Leaves a long module only the statements about the wanted lines. */
static void narrow(PyObject *tree, const struct rows *rows)
{
    PyObject *body = PyObject_GetAttrString(tree, "body");
    Py_ssize_t first = 0;
    Py_ssize_t end = PyList_GET_SIZE(body);
    while (first < end && number_in(PyList_GET_ITEM(body, first), "end_lineno") < rows->from)
        first++;
    while (end > first && number_in(PyList_GET_ITEM(body, end - 1), "lineno") > rows->to)
        end--;
    PyList_SetSlice(body, end, PyList_GET_SIZE(body), NULL);
    PyList_SetSlice(body, 0, first, NULL);
    Py_DECREF(body);
}

char *listing_answer(const struct guest *guest, PyObject *tree, const struct run_input *input)
{
    int line = (int)strtol(input->question, NULL, 10);
    int from = line > 2 * LINES_AROUND ? line - LINES_AROUND : 1;
    struct rows nodes = {.from = from,
                         .to = (line > LINES_AROUND ? line : LINES_AROUND) + LINES_AROUND};
    struct rows code_rows = nodes;
    narrow(tree, &nodes);
    PyObject *code =
        PyObject_CallFunction(guest->compile, "OOsii", tree, guest->filename, "exec", 0, 1);
    if (!code) {
        invalid_report();
        _exit(0);
    }
    PyObject *dis = list_tree(&nodes, tree) ? PyImport_ImportModule("dis") : NULL;
    if (dis)
        list_code(&code_rows, dis, (PyCodeObject *)code, 0);
    if (PyErr_Occurred())
        return NULL;
    return json_dumps(json_pack("{so so si si}", "tree", json_text(buf_text(&nodes.text)),
                                "bytecode", json_text(buf_text(&code_rows.text)), "from",
                                nodes.from, "to", nodes.to),
                      JSON_COMPACT);
}
