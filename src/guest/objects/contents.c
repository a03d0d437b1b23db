#include "guest/objects/contents.h"

/* A mapping that is written in Python need not have an end. */
#define KEY_LIMIT 10000

bool is_atom(PyObject *object)
{
    return object == Py_None || PyUnicode_CheckExact(object) || PyLong_CheckExact(object) ||
           PyFloat_CheckExact(object) || PyBytes_CheckExact(object) || PyBool_Check(object) ||
           PyComplex_CheckExact(object);
}

bool is_mapping(PyObject *object)
{
    return PyType_GetFlags(Py_TYPE(object)) & (Py_TPFLAGS_DICT_SUBCLASS | Py_TPFLAGS_MAPPING);
}

bool is_sequence(PyObject *object)
{
    return PyList_Check(object) || PyTuple_Check(object);
}

bool is_bare_container(PyObject *object)
{
    return PyDict_CheckExact(object) || PyList_CheckExact(object) || PyTuple_CheckExact(object) ||
           PyAnySet_CheckExact(object) || Py_IS_TYPE(object, &PyDictProxy_Type);
}

bool is_instance_of(PyObject *object, const char *class_name)
{
    PyTypeObject *type;
    for (Py_ssize_t i = 0; (type = type_ancestor(Py_TYPE(object), i)); i++)
        if (strcmp(type_name(type), class_name) == 0)
            return true;
    return false;
}

PyObject *class_lookup(PyTypeObject *type, const char *name)
{
    PyObject *key = PyUnicode_InternFromString(name);
    PyObject *found = key ? _PyType_Lookup(type, key) : NULL;
    Py_XDECREF(key);
    PyErr_Clear();
    return found;
}

PyObject *mapping_keys(PyObject *mapping)
{
    if (PyDict_Check(mapping))
        return PyDict_Keys(mapping);
    PyObject *keys = PyList_New(0);
    PyObject *iterator = keys ? PyObject_GetIter(mapping) : NULL;
    for (PyObject *key; iterator && Py_SIZE(keys) < KEY_LIMIT && (key = PyIter_Next(iterator));) {
        PyList_Append(keys, key);
        Py_DECREF(key);
    }
    Py_XDECREF(iterator);
    PyErr_Clear();
    return keys;
}

PyObject *instance_dictionary(PyObject *object)
{
    PyObject *dictionary = !PyType_Check(object) && type_gives_dictionary(Py_TYPE(object))
                               ? PyObject_GenericGetDict(object, NULL)
                               : NULL;
    PyErr_Clear();
    return dictionary;
}

static void add_slots(PyObject *fields, PyObject *object, PyTypeObject *type)
{
    descrgetfunc get =
        (descrgetfunc)(uintptr_t)PyType_GetSlot(&PyMemberDescr_Type, Py_tp_descr_get);
    PyObject *name;
    PyObject *member;
    for (Py_ssize_t at = 0; PyDict_Next(type_dictionary(type), &at, &name, &member);) {
        PyObject *value =
            Py_IS_TYPE(member, &PyMemberDescr_Type) ? get(member, object, NULL) : NULL;
        if (value)
            PyDict_SetItem(fields, name, value);
        Py_XDECREF(value);
        PyErr_Clear();
    }
}

PyObject *instance_fields(PyObject *object)
{
    PyObject *dictionary = instance_dictionary(object);
    PyObject *fields = dictionary ? PyDict_Copy(dictionary) : PyDict_New();
    PyTypeObject *type;
    for (Py_ssize_t i = 0; fields && (type = type_ancestor(Py_TYPE(object), i)); i++)
        if (PyType_GetFlags(type) & Py_TPFLAGS_HEAPTYPE)
            add_slots(fields, object, type);
    Py_XDECREF(dictionary);
    PyErr_Clear();
    return fields;
}
