#include "guest/preamble/attributes.h"

#include "base/text.h"
#include "guest/preamble/copies.h"
#include "guest/preamble/views.h"

/* Some attributes are harmless on most objects. */
enum danger {
    DANGER_ALWAYS,
    DANGER_IF_MODULE,
    DANGER_IF_LIBRARYS,
    DANGER_OUTSIDE_LIBRARIES, /* scipy's Fortran wrappers count a callback's arguments from C */
};

struct sentry {
    PyObject ob_base;
    PyObject *name;
    PyObject *descriptor;
    enum danger danger;
};

/* An extension module's initialisation has no frame in which to spell the name. */
static bool is_exempt(PyObject *name)
{
    return !guard.armed || caller_spells(name) || caller_is_importing();
}

static bool refuses(PyObject *name)
{
    return !is_exempt(name) &&
           guard_refuse(RULE_ATTRIBUTE_GUARDED, PyExc_AttributeError,
                        "%s leads to the interpreter's internals", cpython_text(name));
}

static enum danger danger_of(const char *name)
{
    if (text_among(name, "__self__ obj module _module"))
        return DANGER_IF_MODULE;
    if (strcmp(name, "__code__") == 0)
        return DANGER_OUTSIDE_LIBRARIES;
    return text_ends_with(name, "defaults__") ? DANGER_IF_LIBRARYS : DANGER_ALWAYS;
}

bool attributes_are_rare(PyObject *name)
{
    const char *text = cpython_text(name);
    return danger_of(text) == DANGER_ALWAYS || text_among(text, "module _module");
}

bool attributes_cover(PyObject *name, PyObject *value)
{
    enum danger danger = danger_of(cpython_text(name));
    return danger == DANGER_IF_MODULE ? PyModule_Check(value) : danger != DANGER_IF_LIBRARYS;
}

bool attributes_refuse(PyObject *name, PyObject *value)
{
    bool open_to_libraries = danger_of(cpython_text(name)) == DANGER_OUTSIDE_LIBRARIES;
    return attributes_cover(name, value) && !(open_to_libraries && caller_is_library()) &&
           refuses(name);
}

static bool holds_objects(PyObject *defaults)
{
    if (!PyTuple_Check(defaults))
        return defaults != Py_None;
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(defaults); i++) {
        PyObject *item = PyTuple_GET_ITEM(defaults, i);
        if (item != Py_None && !PyLong_Check(item) && !PyFloat_Check(item) &&
            !PyUnicode_Check(item))
            return true;
    }
    return false;
}

/* `value` is what a read would give, or NULL for a change. */
static bool is_dangerous(const struct sentry *sentry, PyObject *object, PyObject *value)
{
    switch (sentry->danger) {
    case DANGER_IF_MODULE:
        /* An AttributeError names whatever a library was working on. */
        if (value && PyExceptionInstance_Check(object) && !PyModule_Check(value))
            return value != Py_None;
        return value && PyModule_Check(value) && !views_include(value);
    case DANGER_IF_LIBRARYS:
        return (!value || holds_objects(value)) &&
               (!PyFunction_Check(object) ||
                ((PyFunctionObject *)object)->func_builtins == guard.real_builtins);
    case DANGER_OUTSIDE_LIBRARIES:
        return !value || !caller_is_library();
    default:
        return true;
    }
}

static PyObject *sentry_get(PyObject *self, PyObject *object, PyObject *type)
{
    struct sentry *sentry = (struct sentry *)self;
    /* Read from the class, the descriptor itself would be a way round. */
    if (!object && !is_exempt(sentry->name))
        return Py_NewRef(self);
    PyObject *value = Py_TYPE(sentry->descriptor)->tp_descr_get(sentry->descriptor, object, type);
    if (object && value && is_dangerous(sentry, object, value) && refuses(sentry->name))
        Py_CLEAR(value);
    return value ? copies_hand_to_library(sentry->name, value) : NULL;
}

static int sentry_set(PyObject *self, PyObject *object, PyObject *value)
{
    struct sentry *sentry = (struct sentry *)self;
    if (is_dangerous(sentry, object, NULL) && refuses(sentry->name))
        return -1;
    return Py_TYPE(sentry->descriptor)->tp_descr_set(sentry->descriptor, object, value);
}

static PyObject *sentry_call(PyObject *self, PyObject *args, PyObject *keywords)
{
    struct sentry *sentry = (struct sentry *)self;
    return refuses(sentry->name) ? NULL : PyObject_Call(sentry->descriptor, args, keywords);
}

/* Lookup treats a descriptor that can be set differently from one that cannot. */
static PyTypeObject field_sentry = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "guarded_attribute",
    .tp_basicsize = sizeof(struct sentry),
    .tp_descr_get = sentry_get,
    .tp_descr_set = sentry_set,
};

static PyTypeObject method_sentry = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "guarded_method",
    .tp_basicsize = sizeof(struct sentry),
    .tp_descr_get = sentry_get,
    .tp_call = sentry_call,
};

static PyObject *dict_of(PyTypeObject *type)
{
#if PY_VERSION_HEX >= 0x030c0000
    return PyType_GetDict(type);
#else
    return Py_NewRef(type->tp_dict);
#endif
}

bool attributes_replace(PyTypeObject *type, const char *name, PyObject *descriptor)
{
    PyObject *dict = dict_of(type);
    bool ok = PyDict_SetItemString(dict, name, descriptor) == 0;
    PyType_Modified(type);
    Py_DECREF(dict);
    return ok;
}

static PyObject *names; /* each guarded one, to itself */
static PyObject *subclasses_of;

/* A slot of a class written in Python is that class's own affair. */
static bool is_native(PyTypeObject *type, PyObject *descriptor)
{
    bool is_class =
        (type->tp_flags & Py_TPFLAGS_HEAPTYPE) && !(type->tp_flags & Py_TPFLAGS_IMMUTABLETYPE);
    return Py_IS_TYPE(descriptor, &PyGetSetDescr_Type) ||
           Py_IS_TYPE(descriptor, &PyMethodDescr_Type) ||
           (Py_IS_TYPE(descriptor, &PyMemberDescr_Type) && !is_class);
}

static bool post_sentry(PyTypeObject *type, PyObject *key, PyObject *descriptor)
{
    PyObject *name = is_native(type, descriptor) ? PyDict_GetItem(names, key) : NULL;
    if (!name)
        return true;
    struct sentry *sentry = PyObject_New(
        struct sentry, Py_TYPE(descriptor)->tp_descr_set ? &field_sentry : &method_sentry);
    if (!sentry)
        return false;
    sentry->name = name;
    sentry->descriptor = Py_NewRef(descriptor);
    sentry->danger = danger_of(cpython_text(name));
    return attributes_replace(type, cpython_text(name), (PyObject *)sentry);
}

/* The fork server's types, by address. They are kept alive, and need no second look. */
static PyObject **settled;
static size_t settled_count;

static int by_address(const void *left, const void *right)
{
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return a < b ? -1 : a > b;
}

static void settle(PyObject *types)
{
    settled_count = (size_t)PyList_GET_SIZE(types);
    settled = ((PyListObject *)Py_NewRef(types))->ob_item;
    qsort(settled, settled_count, sizeof(PyObject *), by_address);
}

static bool post_in_type(PyTypeObject *type)
{
    if (settled && bsearch(&type, settled, settled_count, sizeof(PyObject *), by_address))
        return true;
    PyObject *dict = dict_of(type);
    PyObject *key;
    PyObject *value;
    bool ok = true;
    for (Py_ssize_t at = 0; ok && PyDict_Next(dict, &at, &key, &value);)
        ok = post_sentry(type, key, value);
    Py_DECREF(dict);
    return ok;
}

/* Extension modules bring their own kinds of function and generator. */
static bool post_in_all_types(void)
{
    PyObject *types = Py_BuildValue("[O]", &PyBaseObject_Type);
    bool ok = types != NULL;
    for (Py_ssize_t i = 0; ok && i < PyList_GET_SIZE(types); i++) {
        PyTypeObject *type = (PyTypeObject *)PyList_GET_ITEM(types, i);
        ok = post_in_type(type);
        if (!type->tp_subclasses)
            continue;
        PyObject *below = ok ? PyObject_CallOneArg(subclasses_of, (PyObject *)type) : NULL;
        ok = below != NULL;
        /* A type is among the subclasses of each of its bases, and is taken from one. */
        for (Py_ssize_t j = 0; ok && j < PyList_GET_SIZE(below); j++)
            ok = ((PyTypeObject *)PyList_GET_ITEM(below, j))->tp_base != type ||
                 PyList_Append(types, PyList_GET_ITEM(below, j)) == 0;
        Py_XDECREF(below);
    }
    if (ok && !settled)
        settle(types);
    Py_XDECREF(types);
    return ok;
}

bool attributes_refresh(void)
{
    static Py_ssize_t modules_seen;
    Py_ssize_t modules = PyDict_GET_SIZE(PyImport_GetModuleDict());
    if (modules == modules_seen || PyDict_GET_SIZE(names) == 0)
        return true;
    modules_seen = modules;
    return post_in_all_types() && copies_refresh();
}

bool attributes_prepare(void)
{
    const struct strlist *listed = &guard.rules->guard_attributes;
    bool ok =
        PyType_Ready(&field_sentry) == 0 && PyType_Ready(&method_sentry) == 0 &&
        (subclasses_of = PyObject_GetAttrString((PyObject *)&PyType_Type, "__subclasses__")) &&
        (names = PyDict_New());
    for (size_t i = 0; ok && i < listed->count; i++) {
        PyObject *name = PyUnicode_InternFromString(listed->items[i]);
        ok = name && PyDict_SetItem(names, name, name) == 0;
        Py_XDECREF(name);
    }
    return ok && copies_prepare(names) && attributes_refresh();
}
