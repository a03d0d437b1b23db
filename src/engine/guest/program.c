#include "engine/guest/program.h"

#include "layers/preamble/preamble.h"

#define STATUS_INTERRUPTED 130
#define STATUS_UNFLUSHED 120

/* Borrowed; NULL if it has not been imported. */
static PyObject *loaded(const char *module)
{
    return PyDict_GetItemString(PyImport_GetModuleDict(), module);
}

PyObject *program_globals(PyObject *code)
{
    /* A new module: the server's is frozen, so its objects would never be finalised. */
    PyObject *module = PyModule_New("__main__");
    PyObject *globals = module ? PyModule_GetDict(module) : NULL;
    PyObject *builtins = preamble_builtins(code);
    PyObject *model = loaded("__main__");
    bool ok = globals &&
              (builtins ? PyDict_SetItemString(globals, "__builtins__", builtins)
                        : PyDict_Update(globals, PyModule_GetDict(model))) == 0 &&
              PyDict_SetItemString(PyImport_GetModuleDict(), "__main__", module) == 0;
    Py_XDECREF(module);
    return ok ? globals : NULL;
}

/* So that tracebacks and warnings quote the snippet. */
static void share_source(const char *source)
{
    PyObject *linecache = loaded("linecache");
    PyObject *lines = linecache ? PyList_New(0) : NULL;
    for (const char *at = source; lines && *at;) {
        size_t len = strcspn(at, "\n");
        len += at[len] == '\n';
        PyObject *line = PyUnicode_DecodeUTF8(at, (Py_ssize_t)len, "replace");
        if (line && at[len - 1] != '\n')
            Py_SETREF(line, PyUnicode_FromFormat("%U\n", line));
        if (!line || PyList_Append(lines, line) != 0)
            Py_CLEAR(lines);
        Py_XDECREF(line);
        at += len;
    }
    PyObject *cache = lines ? PyObject_GetAttrString(linecache, "cache") : NULL;
    PyObject *entry = cache ? Py_BuildValue("iOOs", 0, Py_None, lines, SNIPPET_FILENAME) : NULL;
    if (!entry || PyMapping_SetItemString(cache, SNIPPET_FILENAME, entry) != 0)
        PyErr_Clear();
    Py_XDECREF(entry);
    Py_XDECREF(cache);
    Py_XDECREF(lines);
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

/* The interpreter's own hook looks for the source in a file. */
static void show_exception(PyObject *type, PyObject *error, PyObject *traceback, const char *source)
{
    PyObject *hook = PySys_GetObject("excepthook");
    PyObject *result = NULL;
    if (hook && hook != PySys_GetObject("__excepthook__")) {
        result =
            PyObject_CallFunctionObjArgs(hook, type, error, traceback ? traceback : Py_None, NULL);
    } else {
        PyObject *module = preamble_import_unguarded("traceback");
        PyErr_Clear();
        share_source(source);
        result = module ? PyObject_CallMethod(module, "print_exception", "(O)", error) : NULL;
        Py_XDECREF(module);
    }
    PyErr_Clear();
    if (!result)
        PySys_FormatStderr("%s (its traceback could not be shown)\n", Py_TYPE(error)->tp_name);
    Py_XDECREF(result);
}

static int status_of_exception(const char *source)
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
        show_exception(type, error, traceback, source);
    Py_XDECREF(traceback);
    Py_XDECREF(error);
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
    call_method(loaded("threading"), "_shutdown");
    call_method(loaded("atexit"), "_run_exitfuncs");
    if (defined_anything && PyDict_DelItemString(PyImport_GetModuleDict(), "__main__") == 0)
        PyGC_Collect();
    PyErr_Clear();
    bool flushed = flush_stream("stdout");
    flush_stream("stderr");
    fflush(stdout);
    _exit(flushed ? status : STATUS_UNFLUSHED);
}

void program_run(PyObject *code, PyObject *globals, const char *source)
{
    share_source(source);
    Py_ssize_t names = PyDict_GET_SIZE(globals);
    Py_INCREF(globals);
    PyGC_Enable();
    PyObject *result = PyEval_EvalCode(code, globals, globals);
    int status = result ? 0 : status_of_exception(source);
    bool defined_anything = PyDict_GET_SIZE(globals) != names;
    Py_DECREF(globals);
    finish(status, defined_anything);
}
