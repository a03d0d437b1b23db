#include "guest/server/python_state.h"

#include <sys/random.h>

bool interpreter_reseed(const struct guest *guest)
{
    unsigned words[4];
    if (!guest->reseed)
        return true;
    if (getrandom(words, sizeof words, 0) != sizeof words)
        return PyErr_SetFromErrno(PyExc_OSError);
    return PyObject_CallFunction(guest->reseed, "([IIII])", words[0], words[1], words[2], words[3]);
}

void interpreter_seed(const struct guest *guest, unsigned seed)
{
    PyObject *random = seed ? cpython_module("random") : NULL;
    if (random)
        Py_XDECREF(PyObject_CallMethod(random, "seed", "I", seed));
    PyErr_Clear();
    if (seed && guest->reseed)
        Py_XDECREF(PyObject_CallFunction(guest->reseed, "I", seed));
    PyErr_Clear();
}

bool interpreter_failed(struct error *error, const char *context)
{
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    PyObject *text =
        value ? PyUnicode_FromFormat("%s: %S", type_name(Py_TYPE(value)), value) : NULL;
    const char *utf8 = text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
    error_set(error, "%s: %s", context, utf8 ? utf8 : "an unknown error");
    PyErr_Clear();
    return false;
}
