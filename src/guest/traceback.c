#include "guest/traceback.h"

#include "guest/preamble/preamble.h"

static const char *snippet_source = "";
static PyObject *ast_module;

static void share_source(void)
{
    PyObject *linecache = PyDict_GetItemString(PyImport_GetModuleDict(), "linecache");
    PyObject *lines = linecache ? PyList_New(0) : NULL;
    for (const char *at = snippet_source; lines && *at;) {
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

void traceback_set_source(const char *source)
{
    snippet_source = source;
    share_source();
}

bool traceback_preload(void)
{
    PyObject *modules = PyImport_GetModuleDict();
    if (PyDict_GetItemString(modules, "ast"))
        return true;
    ast_module = PyImport_ImportModule("ast");
    return ast_module && PyDict_DelItemString(modules, "ast") == 0;
}

void traceback_show(PyObject *error)
{
    if (ast_module && !PyDict_GetItemString(PyImport_GetModuleDict(), "ast"))
        PyDict_SetItemString(PyImport_GetModuleDict(), "ast", ast_module);
    PyObject *module = preamble_import_unguarded("traceback");
    PyErr_Clear();
    /* A cold interpreter has only now got its linecache. */
    share_source();
    PyObject *result = module ? PyObject_CallMethod(module, "print_exception", "(O)", error) : NULL;
    PyErr_Clear();
    if (!result)
        PySys_FormatStderr("%s (its traceback could not be shown)\n", Py_TYPE(error)->tp_name);
    Py_XDECREF(result);
    Py_XDECREF(module);
}

static PyObject *show_for_thread(PyObject *unused, PyObject *details)
{
    (void)unused;
    PyObject *type;
    PyObject *error;
    PyObject *traceback;
    PyObject *thread;
    if (!PyTuple_Check(details) ||
        !PyArg_UnpackTuple(details, "excepthook", 4, 4, &type, &error, &traceback, &thread))
        return PyErr_Format(PyExc_TypeError, "excepthook takes an ExceptHookArgs");
    if (!PyErr_GivenExceptionMatches(type, PyExc_SystemExit)) {
        PyObject *name = PyObject_GetAttrString(thread, "name");
        PyErr_Clear();
        PySys_FormatStderr("Exception in thread %S:\n", name ? name : thread);
        Py_XDECREF(name);
        traceback_show(error);
    }
    Py_RETURN_NONE;
}

bool traceback_prepare(void)
{
    static PyMethodDef methods[] = {{"_excepthook", show_for_thread, METH_O, NULL}, {0}};
    PyObject *module = PyImport_ImportModule("_thread");
    bool ok = module && PyModule_AddFunctions(module, methods) == 0;
    Py_XDECREF(module);
    return ok;
}
