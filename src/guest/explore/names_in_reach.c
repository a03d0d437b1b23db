#include "guest/explore/names_in_reach.h"

#include "base/json.h"
#include "base/text.h"
#include "guest/objects/attribute_names.h"
#include "guest/objects/contents.h"
#include "guest/observer/tree_walkers.h"

/* How many callers of a walker's outermost function may have its tables. */
#define CALLERS_SEARCHED 2

/* A new dictionary of a mapping's items that have names as keys, in their sorted order; or NULL. */
static PyObject *named_items(PyObject *mapping)
{
    PyObject *keys = mapping && is_mapping(mapping) ? mapping_keys(mapping) : NULL;
    PyObject *items = keys ? PyDict_New() : NULL;
    struct name_list names = {0};
    for (Py_ssize_t i = 0; items && i < Py_SIZE(keys); i++)
        name_list_add(&names, PyList_GetItem(keys, i));
    name_list_sort(&names);
    for (size_t i = 0; i < names.count; i++) {
        PyObject *key = names.items[i].key;
        PyObject *value = PyUnicode_IsIdentifier(key) == 1 ? PyObject_GetItem(mapping, key) : NULL;
        if (value)
            PyDict_SetItem(items, key, value);
        Py_XDECREF(value);
        PyErr_Clear();
    }
    free(names.items);
    Py_XDECREF(keys);
    return items;
}

static PyObject *named_items_at(PyFrameObject *frame, const char *attribute)
{
    PyObject *mapping = PyObject_GetAttrString((PyObject *)frame, attribute);
    PyErr_Clear();
    PyObject *items = named_items(mapping);
    Py_XDECREF(mapping);
    return items;
}

/* Takes the reference, which may be NULL. A name that is there already stays as it is. */
static void add_items(PyObject *names, PyObject *items)
{
    if (names && items)
        PyDict_Merge(names, items, false);
    Py_XDECREF(items);
    PyErr_Clear();
}

PyObject *names_of_frame(PyFrameObject *frame)
{
    PyObject *names = PyDict_New();
    add_items(names, named_items_at(frame, "f_locals"));
    add_items(names, named_items_at(frame, "f_globals"));
    add_items(names, named_items_at(frame, "f_builtins"));
    return names;
}

struct tables {
    PyObject *likely;
    PyObject *others;
};

static bool sounds_like_a_table(const char *name)
{
    static const char *const parts[] = {"name",  "func",   "sym",   "var",     "env",
                                        "scope", "global", "local", "context", "ctx",
                                        "const", "allow",  "safe",  "builtin"};
    for (size_t i = 0; i < ARRAY_LEN(parts); i++)
        if (strcasestr(name, parts[i]))
            return true;
    return false;
}

/* Takes the reference to `holder`, which is a dictionary of variables or fields, or NULL. */
static void add_tables(struct tables *tables, PyObject *holder, bool into_objects)
{
    PyObject *name;
    PyObject *value;
    for (Py_ssize_t at = 0; holder && PyDict_Next(holder, &at, &name, &value);) {
        const char *text = cpython_text(name);
        bool is_instance = (PyType_GetFlags(Py_TYPE(value)) & Py_TPFLAGS_HEAPTYPE) &&
                           !PyType_Check(value) && !PyModule_Check(value);
        if (privacy_of(text) == PRIVACY_SPECIAL || is_instance_of(value, "ast.AST"))
            continue;
        if (is_mapping(value)) {
            add_items(sounds_like_a_table(text) ? tables->likely : tables->others,
                      named_items(value));
        } else if (into_objects && is_instance) {
            add_tables(tables, instance_fields(value), false);
            add_tables(tables, named_items(type_dictionary(Py_TYPE(value))), false);
        }
    }
    Py_XDECREF(holder);
}

PyObject *names_of_walker(PyFrameObject *frame)
{
    struct tables tables = {PyDict_New(), PyDict_New()};
    PyFrameObject *last = frame;
    int callers_left = CALLERS_SEARCHED;
    for (PyFrameObject *at = frame; at; at = frame_caller(at))
        if (record_node(frame_record(at)))
            last = at;
    while (callers_left-- > 0 && frame_caller(last))
        last = frame_caller(last);
    for (PyFrameObject *at = frame; at != frame_caller(last); at = frame_caller(at))
        add_tables(&tables, named_items_at(at, "f_locals"), true);
    for (PyFrameObject *at = frame; at != frame_caller(last); at = frame_caller(at))
        add_tables(&tables, named_items_at(at, "f_globals"), false);
    add_items(tables.likely, tables.others);
    return tables.likely;
}

static void add_inserted(struct strlist *found, PyCodeObject *code, const char *text)
{
    static const char of_compiler[] =
        "__annotate__ __annotate_func__ __annotations__ __classcell__ __classdictcell__ "
        "__conditional_annotations__ __doc__ __firstlineno__ __module__ __name__ __qualname__ "
        "__static_attributes__ __type_params__";
    PyObject *names = code_names(code);
    PyObject *constants = code_constants(code);
    for (Py_ssize_t i = 0; i < Py_SIZE(names); i++) {
        const char *name = cpython_text(PyTuple_GetItem(names, i));
        if (!text_count_word(text, name) && !text_among(name, of_compiler))
            strlist_add_new(found, name);
    }
    for (Py_ssize_t i = 0; i < Py_SIZE(constants); i++)
        if (PyCode_Check(PyTuple_GetItem(constants, i)))
            add_inserted(found, (PyCodeObject *)PyTuple_GetItem(constants, i), text);
}

json_t *names_inserted(PyCodeObject *code, const char *text)
{
    struct strlist found = {0};
    add_inserted(&found, code, text);
    json_t *list = json_strlist(&found);
    strlist_free(&found);
    return list;
}
