#include "guest/objects/signature.h"

#include "base/alloc.h"
#include "base/text.h"

static const char *name_in(PyObject *namespace)
{
    static PyObject *key;
    key = key ? key : PyUnicode_InternFromString("__name__");
    PyObject *name = key && namespace ? PyDict_GetItem(namespace, key) : NULL;
    return name && PyUnicode_Check(name) ? cpython_text(name) : "";
}

const char *module_name_of(PyObject *object)
{
    return object && PyModule_Check(object) ? name_in(PyModule_GetDict(object)) : "";
}

static void copy_part(char part[SIGNATURE_LIMIT / 2], const char *text, size_t len)
{
    len = strnlen(text, len < SIGNATURE_LIMIT / 2 ? len : SIGNATURE_LIMIT / 2 - 1);
    memcpy(part, text, len);
    part[len] = '\0';
}

/* Python 3.13 alone has pathlib's classes in a submodule. */
static void set(struct signature *signature, const char *kind, const char *owner, const char *name)
{
    signature->kind = kind;
    copy_part(signature->owner, strcmp(owner, "pathlib._local") ? owner : "pathlib", SIZE_MAX);
    copy_part(signature->name, name, SIZE_MAX);
}

static const char *short_name(PyTypeObject *type)
{
    const char *dot = strrchr(type_name(type), '.');
    return dot ? dot + 1 : type_name(type);
}

static void set_class(struct signature *signature, const char *kind, PyTypeObject *type)
{
    PyObject *module = type_module(type);
    const char *name = short_name(type);
    set(signature, kind, module ? cpython_text(module) : "builtins", name);
    if (name != type_name(type))
        copy_part(signature->owner, type_name(type), (size_t)(name - 1 - type_name(type)));
}

/* Until Python 3.12, _io calls itself io. */
static const char *true_module_name(PyObject *module)
{
    const char *name = module_name_of(module);
    return strcmp(name, "io") == 0 && PyModule_GetDef(module) ? "_io" : name;
}

/* The first of a class and its bases that has the name; or NULL. */
static PyTypeObject *definer_of(PyTypeObject *type, const char *name)
{
    PyTypeObject *ancestor;
    for (Py_ssize_t i = 0; (ancestor = type_ancestor(type, i)); i++)
        if (PyDict_GetItemString(type_dictionary(ancestor), name))
            return ancestor;
    return NULL;
}

static void set_native(struct signature *signature, struct native_function function)
{
    const char *name = function.definition->ml_name;
    PyObject *self = function.self;
    if (function.unbound_of) {
        set(signature, "function", short_name(function.unbound_of), name);
    } else if (!self || PyModule_Check(self)) {
        const char *module = self ? true_module_name(self) : cpython_text(function.module_name);
        bool is_open = strcmp(module, "_io") == 0 && strcmp(name, "open") == 0;
        set(signature, "function", is_open ? "builtins" : module, name);
    } else {
        PyTypeObject *type = PyType_Check(self) ? definer_of((PyTypeObject *)self, name) : NULL;
        type = type ? type : definer_of(Py_TYPE(self), name);
        set(signature, "method", short_name(type ? type : Py_TYPE(self)), name);
    }
}

/* Takes the reference. */
static void set_with_name(struct signature *signature, const char *kind, const char *owner,
                          PyObject *name)
{
    set(signature, kind, owner, cpython_text(name));
    Py_XDECREF(name);
    PyErr_Clear();
}

/* A slot of a class that is written in C, such as object.__getattribute__. */
static void set_slot(struct signature *signature, const char *kind, PyObject *wrapper)
{
    PyObject *type = PyObject_GetAttrString(wrapper, "__objclass__");
    PyErr_Clear();
    set_with_name(signature, kind, type ? short_name((PyTypeObject *)type) : "?",
                  PyObject_GetAttrString(wrapper, "__name__"));
    Py_XDECREF(type);
}

void signature_of(PyObject *object, struct signature *signature)
{
    PyObject *function = PyMethod_Check(object) ? PyMethod_Function(object) : object;
    if (PyModule_Check(object))
        set(signature, "module", "", true_module_name(object));
    else if (PyType_Check(object))
        set_class(signature, "class", (PyTypeObject *)object);
    else if (PyFunction_Check(function))
        set(signature, function == object ? "function" : "method",
            name_in(PyFunction_GetGlobals(function)),
            cpython_text(function_qualified_name(function)));
    else if (native_function_of(object).definition)
        set_native(signature, native_function_of(object));
    else if (PyFrame_Check(object))
        set_with_name(
            signature, "frame", "",
            PyObject_GetAttrString((PyObject *)frame_code((PyFrameObject *)object), "co_name"));
    else if (Py_IS_TYPE(object, &PyWrapperDescr_Type))
        set_slot(signature, "function", object);
    else if (strcmp(type_name(Py_TYPE(object)), "method-wrapper") == 0)
        set_slot(signature, "method", object);
    else
        set_class(signature, "instance", Py_TYPE(object));
}

char *signature_text(PyObject *object)
{
    struct signature signature;
    signature_of(object, &signature);
    return xasprintf("%s %s%s%s", signature.kind, signature.owner, *signature.owner ? "." : "",
                     signature.name);
}
