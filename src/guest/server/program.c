#include "guest/server/program.h"

#include "guest/observer/escaped_exceptions.h"
#include "guest/observer/guard_ops.h"
#include "guest/observer/observer.h"
#include "guest/observer/watch.h"

#define STATUS_INTERRUPTED 130
#define STATUS_UNFLUSHED 120

PyObject *program_globals(PyObject *code)
{
    /* A new module: the server's is frozen, so its objects would never be finalised. */
    PyObject *module = PyModule_New("__main__");
    PyObject *globals = module ? PyModule_GetDict(module) : NULL;
    PyObject *builtins = guard_ops.builtins_for(code);
    PyObject *model = cpython_module("__main__");
    PyObject *file = PyUnicode_FromString(SNIPPET_FILENAME);
    bool ok = globals &&
              (builtins ? PyDict_SetItemString(globals, "__builtins__", builtins) |
                              PyDict_DelItemString(globals, "__loader__")
                        : PyDict_Update(globals, PyModule_GetDict(model))) == 0 &&
              file && PyDict_SetItemString(globals, "__file__", file) == 0 &&
              PyDict_SetItemString(PyImport_GetModuleDict(), "__main__", module) == 0;
    Py_XDECREF(file);
    Py_XDECREF(module);
    return ok ? globals : NULL;
}

/* False if it raised; the exception is dropped. */
static bool call_method(PyObject *object, const char *method)
{
    PyObject *result = object ? PyObject_CallMethod(object, method, NULL) : Py_NewRef(Py_None);
    PyErr_Clear();
    Py_XDECREF(result);
    return result != NULL;
}

static int status_of_exit(PyObject *error)
{
    PyObject *code = PyObject_GetAttrString(error, "code");
    int status = !code || code == Py_None ? 0 : PyLong_Check(code) ? (int)PyLong_AsLong(code) : 1;
    if (code && code != Py_None && !PyLong_Check(code))
        PySys_FormatStderr("%S\n", code);
    PyErr_Clear();
    Py_XDECREF(code);
    return status;
}

static void show_exception(PyObject *type, PyObject *error, PyObject *traceback)
{
    PyObject *hook = PySys_GetObject("excepthook");
    PyObject *result =
        hook && hook != PySys_GetObject("__excepthook__")
            ? PyObject_CallFunctionObjArgs(hook, type, error, traceback ? traceback : Py_None, NULL)
            : NULL;
    PyErr_Clear();
    if (!result)
        guard_ops.show_exception(error);
    Py_XDECREF(result);
}

int program_fail(void)
{
    PyObject *type;
    PyObject *error;
    PyObject *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    int status =
        PyErr_GivenExceptionMatches(type, PyExc_KeyboardInterrupt) ? STATUS_INTERRUPTED : 1;
    if (traceback)
        PyException_SetTraceback(error, traceback);
    if (PyErr_GivenExceptionMatches(type, PyExc_SystemExit))
        status = status_of_exit(error);
    else
        show_exception(type, error, traceback);
    Py_XDECREF(traceback);
    escaped_exception_release(error);
    Py_XDECREF(type);
    return status;
}

static bool flush_stream(const char *name)
{
    PyObject *stream = PySys_GetObject(name);
    if (!stream || stream == Py_None)
        return true;
    PyObject *closed = PyObject_GetAttrString(stream, "closed");
    PyErr_Clear();
    bool is_closed = closed == Py_True;
    Py_XDECREF(closed);
    return is_closed || call_method(stream, "flush");
}

/* What a script can observe of finalisation. The whole of it would cost more than the run. */
static _Noreturn void finish(int status, bool defined_anything)
{
    call_method(cpython_module("threading"), "_shutdown");
    call_method(cpython_module("atexit"), "_run_exitfuncs");
    if (defined_anything && PyDict_DelItemString(PyImport_GetModuleDict(), "__main__") == 0)
        PyGC_Collect();
    PyErr_Clear();
    bool flushed = flush_stream("stdout");
    flush_stream("stderr");
    fflush(stdout);
    watch_end();
    _exit(flushed ? status : STATUS_UNFLUSHED);
}

void program_end(int status)
{
    finish(status, false);
}

void program_rehearse(void)
{
    PyFile_WriteString("", PySys_GetObject("stdout"));
    flush_stream("stdout");
    flush_stream("stderr");
}

void program_run(PyObject *code, PyObject *globals, const char *source)
{
    guard_ops.set_source(source);
    Py_ssize_t names = PyDict_Size(globals);
    Py_INCREF(globals);
    PyGC_Enable();
    PyObject *result = PyEval_EvalCode(code, globals, globals);
    int status = result ? 0 : program_fail();
    if (map_find_text(&observer_map, (uint64_t)code_filename((PyCodeObject *)code)))
        watch_look_over(globals);
    bool defined_anything = PyDict_Size(globals) != names;
    Py_DECREF(globals);
    finish(status, defined_anything);
}
