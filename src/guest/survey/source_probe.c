#include "guest/survey/source_probe.h"

#include "base/json.h"
#include "base/text.h"
#include "guest/ast/tree.h"
#include "protocol/notice.h"

static bool error_is_early_end(void)
{
    static const char *const signs[] = {"never closed", "expected an indented block",
                                        "unterminated triple", "expected 'except'",
                                        "unexpected EOF"};
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    PyObject *message = error ? PyObject_Str(error) : NULL;
    bool found = false;
    for (size_t i = 0; i < ARRAY_LEN(signs); i++)
        found |= strstr(name_text(message), signs[i]) != NULL;
    Py_XDECREF(message);
    Py_XDECREF(type);
    Py_XDECREF(error);
    Py_XDECREF(traceback);
    return found;
}

PyObject *probe_parse(const char *text, bool *unfinished)
{
    PyCompilerFlags flags = {PyCF_SOURCE_IS_UTF8 | PyCF_IGNORE_COOKIE | PyCF_ONLY_AST,
                             PY_MINOR_VERSION};
    PyObject *tree = Py_CompileStringExFlags(text, "<string>", Py_file_input, &flags, -1);
    if (unfinished)
        *unfinished = !tree && (error_is_early_end() || *text == '@');
    PyErr_Clear();
    return tree;
}

/* "KeyError: 'a'" is an annotation, to the parser. */
static bool does_something(const struct node *node)
{
    if (node->kind == KIND_ANN_ASSIGN)
        return probe_field(node->object, "value");
    if (node->kind == KIND_ATTRIBUTE)
        return text_starts_with(name_text(node->text), "__") ||
               !text_among(Py_TYPE(probe_field(node->object, "value"))->tp_name, "Name Attribute");
    if (grammar_type_of(node->object)->is_statement)
        return !probe_is(node->object, "Expr");
    return node->kind == KIND_CALL || node->kind == KIND_SUBSCRIPT || node->kind == KIND_LAMBDA ||
           node->kind == KIND_COMPREHENSION || node->kind == KIND_FIELD;
}

bool probe_does_something(PyObject *tree)
{
    struct tree flat;
    bool built = tree_build(&flat, tree), found = false;
    for (int at = 1; built && !found && at < flat.count; at++)
        found = does_something(&flat.nodes[at]);
    tree_free(&flat);
    return found;
}

json_t *probe_imports(PyObject *tree)
{
    json_t *seen = json_object(), *modules = json_array();
    struct tree flat = {0};
    bool built = tree && tree_build(&flat, tree);
    for (int at = 1; built && at < flat.count; at++) {
        const struct node *node = &flat.nodes[at];
        bool names_one = node->kind == KIND_IMPORT_FROM
                             ? node_number(node, KEY_LEVEL) == 0
                             : tree_parent(&flat, at)->kind == KIND_IMPORT;
        const char *name = names_one ? name_text(node->text) : "";
        char *root = xmemdup(name, strcspn(name, "."));
        if (*root && !json_object_get(seen, root)) {
            json_object_set_new(seen, root, json_true());
            json_array_append_new(modules, json_text(root));
        }
        free(root);
    }
    tree_free(&flat);
    json_decref(seen);
    return modules;
}

bool probe_is(PyObject *node, const char *type)
{
    return node && strcmp(Py_TYPE(node)->tp_name, type) == 0;
}

PyObject *probe_field(PyObject *node, const char *name)
{
    PyObject *attributes = node ? grammar_attributes(node) : NULL;
    PyObject *value = attributes ? PyDict_GetItemString(attributes, name) : NULL;
    return value == Py_None ? NULL : value;
}

const char *probe_text(PyObject *node, const char *name)
{
    PyObject *value = probe_field(node, name);
    return value && PyUnicode_Check(value) ? name_text(value) : "";
}

int probe_number(PyObject *node, const char *name)
{
    PyObject *value = probe_field(node, name);
    return value && PyLong_Check(value) ? (int)PyLong_AsLong(value) : 0;
}

size_t probe_count(PyObject *node, const char *name)
{
    PyObject *list = probe_field(node, name);
    return list && PyList_Check(list) ? (size_t)PyList_GET_SIZE(list) : 0;
}

PyObject *probe_item(PyObject *node, const char *name, size_t index)
{
    PyObject *item = index < probe_count(node, name)
                         ? PyList_GetItem(probe_field(node, name), (Py_ssize_t)index)
                         : NULL;
    return item == Py_None ? NULL : item;
}

char *probe_answer(json_t *answer)
{
    char *text = json_dumps(answer, JSON_COMPACT);
    json_decref(answer);
    if (text && strlen(text) < NOTICE_TEXT_LIMIT - KIB)
        return text;
    free(text);
    PyErr_Format(PyExc_ValueError, "what it holds comes to more than %zu MiB",
                 NOTICE_TEXT_LIMIT / MIB);
    return NULL;
}
