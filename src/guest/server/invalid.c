#include "guest/server/invalid.h"

#include "guest/cpython/cpython.h"
#include "protocol/notice.h"

static int position_in(PyObject *error, const char *attribute)
{
    PyObject *value = PyObject_GetAttrString(error, attribute);
    long number = value && PyLong_Check(value) ? PyLong_AsLong(value) : 0;
    PyErr_Clear();
    return number > 0 && number <= INT_MAX ? (int)number : 0;
}

void invalid_report(void)
{
    if (PyErr_ExceptionMatches(PyExc_RecursionError) || PyErr_ExceptionMatches(PyExc_MemoryError)) {
        PyErr_Clear();
        notice_send(NOTICE_INVALID, NULL, "too deeply nested or too large to compile");
        return;
    }
    PyObject *type;
    PyObject *error;
    PyObject *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    bool is_syntax = PyErr_GivenExceptionMatches(type, PyExc_SyntaxError);
    struct event where = {.line = position_in(error, "lineno"),
                          .column = position_in(error, "offset")};
    notice_send(
        NOTICE_INVALID, &where,
        cpython_text(is_syntax ? PyObject_GetAttrString(error, "msg") : PyObject_Str(error)));
}
