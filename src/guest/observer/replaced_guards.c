#include "guest/observer/replaced_guards.h"

#include "base/alloc.h"
#include "base/text.h"
#include "guest/objects/contents.h"
#include "guest/observer/call_text.h"
#include "protocol/notice.h"

#define MOST_NODES 100000
#define MOST_NAMES 64

/* Of one name that starts with an underscore, as a guard's does. */
struct mentions {
    const char *name;
    size_t calls;
    size_t bindings;
    int line; /* of a binding */
};

struct census {
    struct mentions names[MOST_NAMES];
    size_t count;
};

static struct phrase found;
static int found_line;

/* Borrowed; or NULL. */
static PyObject *field_of(PyObject *node, const char *name)
{
    PyObject *fields = node ? instance_dictionary(node) : NULL;
    PyObject *value = fields ? PyDict_GetItemString(fields, name) : NULL;
    Py_XDECREF(fields);
    return value;
}

/* NULL if the value is no such name. */
static struct mentions *mentions_of(struct census *census, PyObject *value)
{
    const char *name = value && PyUnicode_CheckExact(value) ? cpython_text(value) : "";
    for (size_t i = 0; i < census->count; i++)
        if (strcmp(census->names[i].name, name) == 0)
            return &census->names[i];
    if (name[0] != '_' || census->count == MOST_NAMES)
        return NULL;
    census->names[census->count] = (struct mentions){.name = name};
    return &census->names[census->count++];
}

static PyObject *name_bound_by(PyObject *node)
{
    PyObject *context = field_of(node, "ctx"), *alias = field_of(node, "asname");
    if (context)
        return is_instance_of(context, "Store") ? field_of(node, "id") : NULL;
    if (alias && alias != Py_None)
        return alias;
    return field_of(node, is_instance_of(node, "arg")            ? "arg"
                          : is_instance_of(node, "MatchMapping") ? "rest"
                                                                 : "name");
}

static void count_node(struct census *census, PyObject *node)
{
    struct mentions *called = mentions_of(census, field_of(field_of(node, "func"), "id"));
    struct mentions *bound = mentions_of(census, name_bound_by(node));
    PyObject *line = field_of(node, "lineno");
    if (called)
        called->calls++;
    if (bound && !bound->bindings++ && line && PyLong_CheckExact(line))
        bound->line = (int)PyLong_AsLong(line);
}

static void count_tree(struct census *census, PyObject *tree)
{
    PyObject **due = NULL;
    size_t count = 0;
    *ARRAY_PUSH(due, count) = tree;
    for (size_t at = 0; at < count && count < MOST_NODES; at++) {
        PyObject *item = due[at], *value;
        PyObject *fields = is_instance_of(item, "ast.AST") ? instance_dictionary(item) : NULL;
        if (fields)
            count_node(census, item);
        for (Py_ssize_t next = 0; fields && PyDict_Next(fields, &next, NULL, &value);)
            if (!is_atom(value))
                *ARRAY_PUSH(due, count) = value;
        for (Py_ssize_t i = 0; PyList_CheckExact(item) && i < Py_SIZE(item); i++)
            *ARRAY_PUSH(due, count) = PyList_GetItem(item, i);
        Py_XDECREF(fields);
    }
    free(due);
}

void replaced_guards_find(PyObject *tree, const char *text, struct snippet_lines lines)
{
    struct census census = {0};
    found = (struct phrase){0};
    /* Other letters can spell a name, which then cannot be counted in the text. */
    if (!text_is_ascii(text))
        return;
    count_tree(&census, tree);
    for (size_t i = 0; i < census.count && !found.text[0]; i++) {
        const struct mentions *name = &census.names[i];
        size_t written = text_count_word(text, name->name);
        /* The text has each binding, and too few words left for all the calls. */
        if (name->bindings && name->bindings <= written && name->calls > written - name->bindings) {
            phrase_add(&found, "the name of the guard %s", name->name);
            found_line = snippet_lines_number(&lines, name->line);
        }
    }
}

void replaced_guards_report(void)
{
    if (found.text[0])
        notice_send_step(&(struct trace_entry){TRACE_EXPOSURE, found_line, 1, 0, found.text});
    found = (struct phrase){0};
}
