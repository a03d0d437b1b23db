#include "guest/target/grammar_check.h"

#include "guest/guest.h"
#include "guest/server/invalid.h"

static PyObject *filters; /* of warnings */

bool grammar_check_prepare(void)
{
    PyObject *module = PyImport_ImportModule("_warnings");
    filters = module ? PyObject_GetAttrString(module, "filters") : NULL;
    Py_XDECREF(module);
    return filters;
}

void grammar_check(const struct target *target, const char *source)
{
    if (target->takes_text)
        return;
    PyObject *silence = Py_BuildValue("sOOOi", "ignore", Py_None, PyExc_Warning, Py_None, 0);
    bool silenced = silence && PyList_Insert(filters, 0, silence) == 0;
    PyObject *parsed = cpython_compile(source, SNIPPET_FILENAME, Py_file_input, 0);
    if (!parsed && PyErr_ExceptionMatches(PyExc_SyntaxError)) {
        PyErr_Clear();
        parsed = cpython_compile(source, SNIPPET_FILENAME, Py_file_input, PyCF_ONLY_AST);
    }
    if (!parsed && PyErr_ExceptionMatches(PyExc_SyntaxError))
        invalid_report();
    PyErr_Clear();
    if (silenced)
        PySequence_DelItem(filters, 0);
    Py_XDECREF(parsed);
    Py_XDECREF(silence);
}
