#include "guest/cpython/cpython.h"

#include <pthread.h>

/* These are the same in every version. */
enum {
    FRAME_OBJECT_RECORD = 24,
    TYPE_NAME = 24,
    TYPE_DICTIONARY = 264,
    TYPE_DICTIONARY_OFFSET = 288,
    TYPE_ANCESTORS = 344,
    FUNCTION_NAME = 32,
    FUNCTION_QUALIFIED_NAME = 40,
    NATIVE_DEFINITION = 16,
    NATIVE_SELF = 24,
    NATIVE_MODULE = 32,
    DESCRIPTOR_TYPE = 16,
    DESCRIPTOR_DEFINITION = 40,
};

/* From Python 3.12 on, where it is the only way to the dictionary of a built-in class. */
PyObject *PyType_GetDict(PyTypeObject *type) __attribute__((weak, visibility("default")));

const struct frame_layout *cpython;

bool cpython_recognise(void)
{
    cpython = frame_layout_of((int)strtol(Py_GetVersion() + strlen("3."), NULL, 10));
    return cpython && (PyImport_GetMagicNumber() & UINT16_MAX) == cpython->magic &&
           FIELD_AT(pthread_t, PyThreadState_Get(), cpython->thread.id) == pthread_self();
}

const char *cpython_text(PyObject *text)
{
    const char *utf8 = text && PyUnicode_Check(text) ? PyUnicode_AsUTF8AndSize(text, NULL) : "?";
    if (!utf8)
        PyErr_Clear();
    return utf8 ? utf8 : "?";
}

PyObject *cpython_module(const char *name)
{
    return PyDict_GetItemString(PyImport_GetModuleDict(), name);
}

PyObject *cpython_namespace(const char *name)
{
    PyObject *module = cpython_module(name);
    return module && PyModule_Check(module) ? PyModule_GetDict(module) : NULL;
}

PyObject *cpython_item(PyObject *sequence, Py_ssize_t index)
{
    return PyList_Check(sequence) ? PyList_GetItem(sequence, index)
                                  : PyTuple_GetItem(sequence, index);
}

PyObject *cpython_compile(const char *text, const char *filename, int start, int flags)
{
    PyCompilerFlags all = {PyCF_SOURCE_IS_UTF8 | PyCF_IGNORE_COOKIE | flags, cpython->minor};
    return Py_CompileStringExFlags(text, filename, start, &all, -1);
}

PyCodeObject *frame_code(PyFrameObject *frame)
{
    return record_code(frame_record(frame));
}

PyFrameObject *frame_caller(PyFrameObject *frame)
{
    PyFrameObject *caller = PyFrame_GetBack(frame);
    Py_XDECREF((PyObject *)caller);
    return caller;
}

void *frame_record(PyFrameObject *frame)
{
    return cpython->minor == 10 ? frame : FIELD_AT(void *, frame, FRAME_OBJECT_RECORD);
}

PyObject *frame_slot(const void *slots, int index)
{
    uintptr_t bits = ((const uintptr_t *)slots)[index];
    return (bits & LAYOUT_POINTER_TAGS) == LAYOUT_POINTER_TAGS
               ? NULL
               : (PyObject *)(bits & ~LAYOUT_POINTER_TAGS);
}

void *record_innermost(void)
{
    void *found = FIELD_AT(void *, PyThreadState_Get(), cpython->thread.frame);
    return cpython->thread.frame_second_step == LAYOUT_NONE
               ? found
               : FIELD_AT(void *, found, cpython->thread.frame_second_step);
}

void *record_caller(const void *record)
{
    return FIELD_AT(void *, record, cpython->frame.previous);
}

PyCodeObject *record_code(const void *record)
{
    PyObject *code = frame_slot((const char *)record + cpython->frame.code, 0);
    return code && PyCode_Check(code) ? (PyCodeObject *)code : NULL;
}

int record_offset(const void *record)
{
    if (cpython->minor == 10)
        return INSTRUCTION_SIZE * FIELD_AT(int, record, cpython->frame.instruction);
    return (int)(FIELD_AT(char *, record, cpython->frame.instruction) -
                 ((const char *)record_code(record) + cpython->code.instructions));
}

PyObject *record_argument(const void *record, int index)
{
    return index < FIELD_AT(int, record_code(record), cpython->code.argument_count)
               ? frame_slot((const char *)record + cpython->frame.variables, index)
               : NULL;
}

PyObject *code_filename(const PyCodeObject *code)
{
    return FIELD_AT(PyObject *, code, cpython->code.filename);
}

PyObject *code_constants(const PyCodeObject *code)
{
    return FIELD_AT(PyObject *, code, cpython->code.constants);
}

PyObject *code_names(const PyCodeObject *code)
{
    return FIELD_AT(PyObject *, code, cpython->code.names);
}

const char *type_name(const PyTypeObject *type)
{
    return FIELD_AT(const char *, type, TYPE_NAME);
}

PyObject *type_module(PyTypeObject *type)
{
    return (PyType_GetFlags(type) & Py_TPFLAGS_HEAPTYPE) && !strchr(type_name(type), '.')
               ? PyDict_GetItemString(FIELD_AT(PyObject *, type, TYPE_DICTIONARY), "__module__")
               : NULL;
}

PyObject *type_dictionary(PyTypeObject *type)
{
    PyObject *dictionary = FIELD_AT(PyObject *, type, TYPE_DICTIONARY);
    if (!dictionary && PyType_GetDict) {
        dictionary = PyType_GetDict(type);
        Py_XDECREF(dictionary);
    }
    return dictionary ? dictionary : Py_None;
}

PyTypeObject *type_ancestor(PyTypeObject *type, Py_ssize_t index)
{
    PyObject *all = FIELD_AT(PyObject *, type, TYPE_ANCESTORS);
    return all && index < Py_SIZE(all) ? (PyTypeObject *)PyTuple_GetItem(all, index) : NULL;
}

bool type_gives_dictionary(const PyTypeObject *type)
{
    return FIELD_AT(Py_ssize_t, type, TYPE_DICTIONARY_OFFSET) != 0;
}

PyObject *function_name(PyObject *function)
{
    return FIELD_AT(PyObject *, function, FUNCTION_NAME);
}

PyObject *function_qualified_name(PyObject *function)
{
    return FIELD_AT(PyObject *, function, FUNCTION_QUALIFIED_NAME);
}

struct native_function native_function_of(PyObject *object)
{
    if (PyCFunction_Check(object))
        return (struct native_function){FIELD_AT(PyMethodDef *, object, NATIVE_DEFINITION),
                                        FIELD_AT(PyObject *, object, NATIVE_SELF),
                                        FIELD_AT(PyObject *, object, NATIVE_MODULE), NULL};
    if (Py_TYPE(object) == &PyMethodDescr_Type)
        return (struct native_function){
            .definition = FIELD_AT(PyMethodDef *, object, DESCRIPTOR_DEFINITION),
            .unbound_of = FIELD_AT(PyTypeObject *, object, DESCRIPTOR_TYPE)};
    return (struct native_function){0};
}

any_fn *native_function_divert(const char *module, const char *name, int flags, any_fn *instead)
{
    PyObject *names = cpython_namespace(module);
    PyObject *function = names ? PyDict_GetItemString(names, name) : NULL;
    PyMethodDef *definition =
        function ? (PyMethodDef *)native_function_of(function).definition : NULL;
    if (!definition || definition->ml_flags != flags)
        return NULL;
    any_fn *usual = (any_fn *)definition->ml_meth;
    definition->ml_meth = (PyCFunction)instead;
    return usual;
}
