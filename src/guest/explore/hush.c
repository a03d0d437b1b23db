#include "guest/explore/hush.h"

#define FAST_CALL (METH_FASTCALL | METH_KEYWORDS)

typedef PyObject *fast_call_fn(PyObject *self, PyObject *const *args, Py_ssize_t count,
                               PyObject *names);

static fast_call_fn *add_hook_as_usual;
static bool is_on;

static PyObject *call_hook(PyObject *hook, PyObject *args)
{
    return is_on ? Py_NewRef(Py_None) : PyObject_Call(hook, args, NULL);
}

static PyObject *add_hook(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *names)
{
    static PyMethodDef caller = {"hook", call_hook, METH_VARARGS, NULL};
    if (count + (names ? Py_SIZE(names) : 0) != 1)
        return add_hook_as_usual(self, args, count, names);
    PyObject *wrapped = PyCFunction_New(&caller, args[0]);
    PyObject *result = wrapped ? add_hook_as_usual(self, &wrapped, count, names) : NULL;
    Py_XDECREF(wrapped);
    return result;
}

void hush_prepare(void)
{
    add_hook_as_usual = (fast_call_fn *)native_function_divert("sys", "addaudithook", FAST_CALL,
                                                               (any_fn *)add_hook);
}

static PyObject *refuse_to_exit(PyObject *self, PyObject *const *args, Py_ssize_t count,
                                PyObject *names)
{
    (void)self;
    (void)args;
    (void)count;
    (void)names;
    PyErr_SetNone(PyExc_SystemExit);
    return NULL;
}

void hush_set(bool on)
{
    static any_fn *exit_as_usual;
    if (on)
        exit_as_usual =
            native_function_divert("posix", "_exit", FAST_CALL, (any_fn *)refuse_to_exit);
    else if (exit_as_usual)
        native_function_divert("posix", "_exit", FAST_CALL, exit_as_usual);
    is_on = on;
}

bool hush_is_on(void)
{
    return is_on;
}
