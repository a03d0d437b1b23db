/* The class of such an object gets a descriptor, which judges each read. The object's dictionary is
 * open to vars() all the same, so what lies there is sealed. */
#include "guest/preamble/copies.h"

#include <opcode.h>

#include "guest/observer/call_stack.h"
#include "guest/observer/observer.h"
#include "guest/preamble/attributes.h"
#include "guest/preamble/builtins.h"
#include "guest/preamble/exposure.h"
#include "guest/preamble/views.h"

/* A seal holds the value. A descriptor holds what its class had under that name, or NULL. */
struct holder {
    PyObject ob_base;
    PyObject *name;
    PyObject *held;
};

static PyObject *guarded_names; /* a set */
static PyObject *list_objects;
/* (dictionary, name) for each copy in the fork server. A run without the preamble needs them. */
static PyObject *unsealed;

static bool leads_inside(PyObject *value)
{
    if (PyTuple_Check(value))
        return PyTuple_GET_SIZE(value) > 0 && PyCell_Check(PyTuple_GET_ITEM(value, 0));
    if (PyDict_Check(value))
        return value == guard.real_builtins || builtins_are_snippets(value) ||
               PyDict_GetItemString(value, "__builtins__");
    if (PyModule_Check(value))
        return !views_include(value);
    return PyFrame_Check(value) || PyCode_Check(value) ||
           strcmp(Py_TYPE(value)->tp_name, "_ctypes") == 0 ||
           exposure_is_dangerous(guard.policy, value);
}

static bool is_librarys_function(PyObject *value)
{
    return value && PyFunction_Check(value) &&
           ((PyFunctionObject *)value)->func_builtins == guard.real_builtins;
}

static void holder_free(PyObject *self)
{
    Py_DECREF(((struct holder *)self)->name);
    Py_XDECREF(((struct holder *)self)->held);
    PyObject_Free(self);
}

static PyObject *holder_new(PyTypeObject *type, PyObject *name, PyObject *held)
{
    struct holder *holder = PyObject_New(struct holder, type);
    if (holder) {
        holder->name = Py_NewRef(name);
        holder->held = Py_XNewRef(held);
    }
    return (PyObject *)holder;
}

static PyObject *seal_item(PyObject *self, PyObject *key)
{
    const struct holder *seal = (struct holder *)self;
    return attributes_refuse(seal->name, seal->held) ? NULL : PyObject_GetItem(seal->held, key);
}

static PyObject *seal_attribute(PyObject *self, PyObject *name)
{
    const struct holder *seal = (struct holder *)self;
    if (strncmp(cpython_text(name), "__", 2) == 0)
        return PyObject_GenericGetAttr(self, name);
    return attributes_refuse(seal->name, seal->held) ? NULL : PyObject_GetAttr(seal->held, name);
}

static PyMappingMethods seal_methods = {.mp_subscript = seal_item};
static PyTypeObject seal_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "guarded_value",
    .tp_basicsize = sizeof(struct holder),
    .tp_dealloc = holder_free,
    .tp_getattro = seal_attribute,
    .tp_as_mapping = &seal_methods,
};

/* A new reference. */
static PyObject *sealed(PyObject *name, PyObject *value)
{
    bool needed = guard_is_on(RULE_ATTRIBUTE_GUARDED) && !guard.observe && leads_inside(value);
    return needed ? holder_new(&seal_type, name, value) : Py_NewRef(value);
}

/* As the lookup would have gone without the descriptor. */
static PyObject *look_up(const struct holder *self, PyObject *object, PyObject *type)
{
    const PyTypeObject *kind = self->held ? Py_TYPE(self->held) : &PyBaseObject_Type;
    PyObject *dict = object && !kind->tp_descr_set ? PyObject_GenericGetDict(object, NULL) : NULL;
    PyObject *own = dict ? Py_XNewRef(PyDict_GetItem(dict, self->name)) : NULL;
    Py_XDECREF(dict);
    PyErr_Clear();
    if (own)
        return own;
    if (!self->held)
        return PyErr_Format(PyExc_AttributeError, "%U", self->name);
    if (!kind->tp_descr_get)
        return Py_NewRef(self->held);
    /* Read from the class, the descriptor that was there would be a way round. */
    return object ? kind->tp_descr_get(self->held, object, type) : Py_NewRef((PyObject *)self);
}

/* pathlib offers it as `parser`. */
static bool is_allowed_path_module(PyObject *value)
{
    return value == PyDict_GetItemString(PyImport_GetModuleDict(), "os.path") && views_are_on() &&
           policy_allows_import(guard.policy, "os.path");
}

static PyObject *descriptor_get(PyObject *self, PyObject *object, PyObject *type)
{
    PyObject *name = ((struct holder *)self)->name;
    PyObject *value = look_up((struct holder *)self, object, type);
    if (value && Py_IS_TYPE(value, &seal_type))
        Py_SETREF(value, Py_NewRef(((struct holder *)value)->held));
    bool is_method = object && is_librarys_function(((struct holder *)self)->held);
    if (!value || !(is_method || leads_inside(value)))
        return value;
    if (is_allowed_path_module(value) && !caller_spells(name) && !caller_is_importing()) {
        Py_SETREF(value, views_show(value));
        return value;
    }
    if (!attributes_refuse(name, value))
        return copies_hand_to_library(name, value);
    Py_DECREF(value);
    return NULL;
}

static int descriptor_set(PyObject *self, PyObject *object, PyObject *value)
{
    const struct holder *descriptor = (struct holder *)self;
    PyObject *held = descriptor->held;
    if (held && Py_TYPE(held)->tp_descr_set)
        return Py_TYPE(held)->tp_descr_set(held, object, value);
    PyObject *dict = PyObject_GenericGetDict(object, NULL);
    PyObject *kept = dict && value ? sealed(descriptor->name, value) : NULL;
    int status = kept             ? PyDict_SetItem(dict, descriptor->name, kept)
                 : dict && !value ? PyDict_DelItem(dict, descriptor->name)
                                  : -1;
    Py_XDECREF(kept);
    Py_XDECREF(dict);
    return status;
}

static PyTypeObject descriptor_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "guarded_copy",
    .tp_basicsize = sizeof(struct holder),
    .tp_dealloc = holder_free,
    .tp_descr_get = descriptor_get,
    .tp_descr_set = descriptor_set,
};

static bool is_class(const PyTypeObject *type)
{
    return (type->tp_flags & Py_TPFLAGS_HEAPTYPE) && !(type->tp_flags & Py_TPFLAGS_IMMUTABLETYPE);
}

static bool post_descriptor(PyTypeObject *type, PyObject *name)
{
    PyObject *before = _PyType_Lookup(type, name);
    if ((!is_class(type) && PyType_IS_GC(type)) || (before && Py_IS_TYPE(before, &descriptor_type)))
        return true;
    PyObject *descriptor = holder_new(&descriptor_type, name, before);
    bool ok = descriptor && attributes_replace(type, cpython_text(name), descriptor);
    Py_XDECREF(descriptor);
    return ok;
}

static bool seal_entry(PyObject *dict, PyObject *name)
{
    PyObject *value = PyDict_GetItem(dict, name);
    PyObject *seal = value ? sealed(name, value) : NULL;
    bool ok = !value || (seal && PyDict_SetItem(dict, name, seal) == 0);
    Py_XDECREF(seal);
    return ok;
}

static bool guard_entry(PyObject *object, PyObject *dict, PyObject *name, PyObject *value)
{
    bool copied = leads_inside(value) && attributes_cover(name, value);
    if (PyType_Check(object)) {
        bool computed = PyObject_TypeCheck(value, &PyProperty_Type) ||
                        Py_IS_TYPE(value, &PyMemberDescr_Type) || is_librarys_function(value);
        return !(copied || (computed && attributes_cover(name, Py_None))) ||
               post_descriptor((PyTypeObject *)object, name);
    }
    if (!copied)
        return true;
    PyObject *pair = PyTuple_Pack(2, dict, name);
    bool ok = pair && post_descriptor(Py_TYPE(object), name) &&
              (guard.armed ? seal_entry(dict, name) : PyList_Append(unsealed, pair) == 0);
    Py_XDECREF(pair);
    return ok;
}

/* Borrowed; NULL for what has none, and for a module, which has a view. */
static PyObject *attributes_of(PyObject *object)
{
    if (PyType_Check(object))
        return is_class((PyTypeObject *)object) ? ((PyTypeObject *)object)->tp_dict : NULL;
    if (PyFunction_Check(object))
        return ((PyFunctionObject *)object)->func_dict;
    PyObject **dict = PyModule_Check(object) ? NULL : _PyObject_GetDictPtr(object);
    return dict ? *dict : NULL;
}

static bool stores_attribute(PyCodeObject *code, PyObject *name)
{
    PyObject *bytes = PyCode_GetCode(code);
    const unsigned char *at = bytes ? (unsigned char *)PyBytes_AS_STRING(bytes) : NULL;
    bool found = false;
    for (Py_ssize_t i = 0, argument = 0; at && !found && i < PyBytes_GET_SIZE(bytes); i += 2) {
        argument |= at[i + 1];
        found = at[i] == STORE_ATTR && PyTuple_GET_ITEM(code->co_names, argument) == name;
        argument = at[i] == EXTENDED_ARG ? argument << CHAR_BIT : 0;
    }
    Py_XDECREF(bytes);
    PyErr_Clear();
    return found;
}

/* Its objects are made by calls, and so are not there to be found. */
static bool guard_future_objects(PyTypeObject *type, PyObject *method)
{
    PyCodeObject *code = (PyCodeObject *)PyFunction_GET_CODE(method);
    bool ok = true;
    for (Py_ssize_t i = 0; ok && i < PyTuple_GET_SIZE(code->co_names); i++) {
        PyObject *name = PyTuple_GET_ITEM(code->co_names, i);
        if (PySet_Contains(guarded_names, name) == 1 && attributes_are_rare(name) &&
            stores_attribute(code, name))
            ok = post_descriptor(type, name);
    }
    return ok;
}

static bool guard_object(PyObject *object)
{
    PyObject *dict = attributes_of(object);
    PyObject *name;
    PyObject *value;
    bool ok = true;
    for (Py_ssize_t at = 0; ok && dict && PyDict_Next(dict, &at, &name, &value);)
        if (PyUnicode_CheckExact(name) && (PySet_Contains(guarded_names, name) == 1 ||
                                           (guard.rules->module_views && PyModule_Check(value))))
            ok = guard_entry(object, dict, name, value);
    if (!ok || !dict || !PyType_Check(object))
        return ok;
    /* A copy, since each new descriptor is added to the dictionary. */
    PyObject *members = PyDict_Values(dict);
    ok = members != NULL;
    for (Py_ssize_t i = 0; ok && i < PyList_GET_SIZE(members); i++)
        if (is_librarys_function(PyList_GET_ITEM(members, i)))
            ok = guard_future_objects((PyTypeObject *)object, PyList_GET_ITEM(members, i));
    Py_XDECREF(members);
    return ok;
}

/* The collector does not list objects of some native types, such as numpy's functions. */
static bool guard_unlisted_members(PyObject *module)
{
    PyObject *dict = PyModule_GetDict(module);
    PyObject *value;
    bool ok = true;
    for (Py_ssize_t at = 0; ok && dict && PyDict_Next(dict, &at, NULL, &value);)
        ok = PyObject_IS_GC(value) || guard_object(value);
    return ok;
}

/* What the fork server has frozen is not listed again. */
static bool guard_objects(void)
{
    bool armed = guard.armed;
    guard.armed = false;
    observer_map.preamble_at_work = true;
    PyObject *objects = PyObject_CallNoArgs(list_objects);
    observer_map.preamble_at_work = false;
    guard.armed = armed;
    bool ok = objects != NULL;
    for (Py_ssize_t i = 0; ok && i < PyList_GET_SIZE(objects); i++) {
        PyObject *object = PyList_GET_ITEM(objects, i);
        ok = PyModule_Check(object) ? guard_unlisted_members(object) : guard_object(object);
    }
    Py_XDECREF(objects);
    return ok;
}

bool copies_refresh(void)
{
    static Py_ssize_t modules_seen;
    Py_ssize_t modules = PyDict_GET_SIZE(PyImport_GetModuleDict());
    if (modules == modules_seen || PySet_GET_SIZE(guarded_names) == 0 || caller_is_importing())
        return true;
    modules_seen = modules;
    return guard_objects();
}

bool copies_prepare(PyObject *names)
{
    PyObject *gc = PyImport_ImportModule("gc");
    bool ok = gc && (list_objects = PyObject_GetAttrString(gc, "get_objects")) &&
              PyType_Ready(&seal_type) == 0 && PyType_Ready(&descriptor_type) == 0 &&
              (guarded_names = PySet_New(names)) && (unsealed = PyList_New(0));
    Py_XDECREF(gc);
    return ok && copies_refresh();
}

bool copies_arm(void)
{
    bool ok = true;
    for (Py_ssize_t i = 0; ok && i < PyList_GET_SIZE(unsealed); i++) {
        PyObject *pair = PyList_GET_ITEM(unsealed, i);
        ok = seal_entry(PyTuple_GET_ITEM(pair, 0), PyTuple_GET_ITEM(pair, 1));
    }
    return ok;
}

/* A function's own __code__ can be set, so to store one is not always to copy it. */
PyObject *copies_hand_to_library(PyObject *name, PyObject *value)
{
    if (guard.armed && !PyCode_Check(value) && leads_inside(value) && caller_is_library() &&
        stores_attribute(frame_code(PyEval_GetFrame()), name))
        Py_SETREF(value, sealed(name, value));
    return value;
}
