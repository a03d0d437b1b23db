#include "guest/objects/attribute_names.h"

#include "base/alloc.h"
#include "base/text.h"
#include "guest/objects/contents.h"
#include "guest/objects/memo.h"
#include "guest/objects/signature.h"

enum privacy privacy_of(const char *name)
{
    if (name[0] != '_')
        return PRIVACY_PUBLIC;
    return name[1] == '_' && strlen(name) > 4 && text_ends_with(name, "__") ? PRIVACY_SPECIAL
                                                                            : PRIVACY_PRIVATE;
}

void name_list_add(struct name_list *list, PyObject *key)
{
    if (!key || !PyUnicode_CheckExact(key))
        return;
    const char *text = cpython_text(key);
    *ARRAY_PUSH(list->items, list->count) =
        (struct listed_name){Py_NewRef(key), text, privacy_of(text)};
}

static int compare_names(const void *a, const void *b)
{
    const struct listed_name *left = a, *right = b;
    return left->privacy != right->privacy ? (int)left->privacy - (int)right->privacy
                                           : strcmp(left->text, right->text);
}

void name_list_sort(struct name_list *list)
{
    size_t kept = 0;
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_names);
    for (size_t i = 0; i < list->count; i++)
        if (!kept || strcmp(list->items[kept - 1].text, list->items[i].text) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static bool is_idle(const char *name, PyObject *member)
{
    static const char facts[] =
        "__abstractmethods__ __annotate__ __annotations__ __basicsize__ __dictoffset__ __flags__ "
        "__itemsize__ __qualname__ __text_signature__ __type_params__ __weakref__ "
        "__weakrefoffset__";
    if (privacy_of(name) != PRIVACY_SPECIAL)
        return false;
    if (Py_IS_TYPE(member, &PyWrapperDescr_Type) || Py_IS_TYPE(member, &PyClassMethodDescr_Type) ||
        native_function_of(member).definition)
        return strcmp(name, "__subclasses__") != 0;
    return text_among(name, facts);
}

/* Sorted, and kept for good, as the class is. */
static const struct name_list *names_of_class(PyTypeObject *type, bool is_frugal)
{
    static struct memo lists;
    uintptr_t *known = memo_at(&lists, (struct memo_key){type, NULL, is_frugal});
    if (*known)
        return (struct name_list *)*known;
    struct name_list *list = xcalloc(1, sizeof *list);
    *known = (uintptr_t)list;
    Py_INCREF((PyObject *)type);
    PyTypeObject *ancestor;
    for (Py_ssize_t i = 0; (ancestor = type_ancestor(type, i)); i++) {
        PyObject *name;
        PyObject *member;
        for (Py_ssize_t at = 0; PyDict_Next(type_dictionary(ancestor), &at, &name, &member);)
            if (!is_frugal || !is_idle(cpython_text(name), member))
                name_list_add(list, name);
    }
    name_list_sort(list);
    return list;
}

static void add_of_class(struct name_list *list, PyTypeObject *type, bool is_frugal)
{
    const struct name_list *more = names_of_class(type, is_frugal);
    for (size_t i = 0; i < more->count; i++)
        *ARRAY_PUSH(list->items, list->count) = more->items[i];
}

/* What an object has apart from its own class. */
static void add_of_object(struct name_list *list, PyObject *object, bool is_frugal)
{
    PyObject *dictionary = instance_dictionary(object);
    PyObject *name;
    for (Py_ssize_t at = 0; dictionary && PyDict_Next(dictionary, &at, &name, NULL);)
        name_list_add(list, name);
    Py_XDECREF(dictionary);
    if (PyType_Check(object))
        add_of_class(list, (PyTypeObject *)object, is_frugal);
}

static void add_of_held(struct name_list *list, PyObject *held, bool is_frugal)
{
    if (!held || is_atom(held))
        return;
    PyObject *name;
    for (Py_ssize_t at = 0; PyDict_Check(held) && PyDict_Next(held, &at, &name, NULL);)
        name_list_add(list, name);
    add_of_object(list, held, is_frugal);
    add_of_class(list, Py_TYPE(held), is_frugal);
}

/* The function by which an instance answers to names that it lacks; or NULL. */
static PyObject *forwarder_of(PyTypeObject *type)
{
    PyObject *function = class_lookup(type, "__getattr__");
    function = function ? function : class_lookup(type, "__getattribute__");
    return function && PyFunction_Check(function) ? function : NULL;
}

/* A proxy has what it stands for in a field, or in that function's closure. */
static void add_of_proxy(struct name_list *list, PyObject *object, bool is_frugal)
{
    bool is_instance = (PyType_GetFlags(Py_TYPE(object)) & Py_TPFLAGS_HEAPTYPE) &&
                       !PyType_Check(object) && !PyModule_Check(object);
    PyObject *forwarder = is_instance ? forwarder_of(Py_TYPE(object)) : NULL;
    PyObject *fields = forwarder ? instance_fields(object) : NULL;
    PyObject *held;
    for (Py_ssize_t at = 0; fields && PyDict_Next(fields, &at, NULL, &held);)
        add_of_held(list, held, is_frugal);
    PyObject *cells = forwarder ? PyFunction_GetClosure(forwarder) : NULL;
    for (Py_ssize_t i = 0; cells && i < Py_SIZE(cells); i++) {
        held = PyCell_Get(PyTuple_GetItem(cells, i));
        add_of_held(list, held, is_frugal);
        Py_XDECREF(held);
    }
    Py_XDECREF(fields);
}

/* A module's view may answer to more than it lists, and a method to its function's names. */
static void add_of_hidden(struct name_list *list, PyObject *object, bool is_frugal)
{
    PyObject *behind = PyModule_Check(object)   ? cpython_module(module_name_of(object))
                       : PyMethod_Check(object) ? PyMethod_Function(object)
                                                : object;
    if (behind != object)
        add_of_held(list, behind, is_frugal);
}

struct name_list attribute_names(PyObject *object, bool is_frugal)
{
    static PyObject *class_name, *constants_name;
    struct name_list list = {0};
    if (!class_name) {
        class_name = PyUnicode_InternFromString("__class__");
        constants_name = PyUnicode_InternFromString("co_consts");
    }
    if (is_frugal && PyCode_Check(object))
        name_list_add(&list, constants_name);
    if (is_frugal && (is_atom(object) || is_bare_container(object) || PyCode_Check(object))) {
        name_list_add(&list, class_name);
        return list;
    }
    add_of_object(&list, object, is_frugal);
    add_of_hidden(&list, object, is_frugal);
    add_of_proxy(&list, object, is_frugal);
    bool needs_sorting = list.count > 0;
    add_of_class(&list, Py_TYPE(object), is_frugal);
    if (needs_sorting)
        name_list_sort(&list);
    PyErr_Clear();
    return list;
}
