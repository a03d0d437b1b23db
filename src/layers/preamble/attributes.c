#include "layers/preamble/attributes.h"

#include "layers/preamble/views.h"

struct sentry {
    PyObject ob_base;
    PyObject *name;
    PyObject *descriptor;
    bool modules_only; /* the attribute is harmless unless its value is a module */
};

static bool is_exempt(const struct sentry *sentry)
{
    return !guard.armed || caller_spells(sentry->name);
}

static bool refuses(const struct sentry *sentry)
{
    return !is_exempt(sentry) &&
           guard_refuse(RULE_ATTRIBUTE_GUARDED, PyExc_AttributeError,
                        "%s leads to the interpreter's internals", guard_text(sentry->name));
}

static PyObject *sentry_get(PyObject *self, PyObject *object, PyObject *type)
{
    struct sentry *sentry = (struct sentry *)self;
    /* Read from the class, the descriptor itself would be a way round. */
    if (!object && !is_exempt(sentry))
        return Py_NewRef(self);
    if (!sentry->modules_only && refuses(sentry))
        return NULL;
    PyObject *value = Py_TYPE(sentry->descriptor)->tp_descr_get(sentry->descriptor, object, type);
    if (value && sentry->modules_only && PyModule_Check(value) && !views_include(value) &&
        refuses(sentry))
        Py_CLEAR(value);
    return value;
}

static int sentry_set(PyObject *self, PyObject *object, PyObject *value)
{
    struct sentry *sentry = (struct sentry *)self;
    if (!sentry->modules_only && refuses(sentry))
        return -1;
    return Py_TYPE(sentry->descriptor)->tp_descr_set(sentry->descriptor, object, value);
}

static PyObject *sentry_call(PyObject *self, PyObject *args, PyObject *keywords)
{
    struct sentry *sentry = (struct sentry *)self;
    return refuses(sentry) ? NULL : PyObject_Call(sentry->descriptor, args, keywords);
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

static bool post_sentry(PyTypeObject *type, const char *name)
{
    PyObject *dict = dict_of(type);
    PyObject *descriptor = PyDict_GetItemString(dict, name);
    bool ok = true;
    if (descriptor && Py_TYPE(descriptor)->tp_descr_get) {
        struct sentry *sentry = PyObject_New(
            struct sentry, Py_TYPE(descriptor)->tp_descr_set ? &field_sentry : &method_sentry);
        ok = sentry && (sentry->name = PyUnicode_InternFromString(name));
        if (ok) {
            sentry->descriptor = Py_NewRef(descriptor);
            sentry->modules_only = strcmp(name, "__self__") == 0 || strcmp(name, "obj") == 0;
            ok = PyDict_SetItem(dict, sentry->name, (PyObject *)sentry) == 0;
            PyType_Modified(type);
        }
    }
    Py_DECREF(dict);
    return ok;
}

bool attributes_prepare(void)
{
    PyTypeObject *const types[] = {
        &PyBaseObject_Type,
        &PyType_Type,
        &PyFunction_Type,
        &PyCFunction_Type,
        &PyMethod_Type,
        &PyCell_Type,
        &PyCode_Type,
        &PyFrame_Type,
        &PyTraceBack_Type,
        &PyGen_Type,
        &PyCoro_Type,
        &PyAsyncGen_Type,
        (PyTypeObject *)PyExc_BaseException,
        (PyTypeObject *)PyExc_AttributeError,
    };
    const struct strlist *names = &guard.rules->guard_attributes;
    bool ok = PyType_Ready(&field_sentry) == 0 && PyType_Ready(&method_sentry) == 0;
    for (size_t i = 0; ok && i < names->count; i++)
        for (size_t j = 0; ok && j < ARRAY_LEN(types); j++)
            ok = post_sentry(types[j], names->items[i]);
    return ok;
}
