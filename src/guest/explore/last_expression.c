#include "guest/explore/last_expression.h"

#include "guest/inquiry/inquiry.h"

int last_line_of(const char *source)
{
    int last = 1;
    for (int line = 1; *source; line++) {
        if (!strchr("#\r\n", source[strspn(source, " \t")]))
            last = line;
        source += strcspn(source, "\n");
        source += *source != '\0';
    }
    return last;
}

PyObject *last_expression_in(PyObject *tree)
{
    PyObject *body = PyObject_GetAttrString(tree, "body");
    PyErr_Clear();
    Py_XDECREF(body);
    if (!body || !PyList_Check(body))
        return body;
    return Py_SIZE(body) ? inquiry_field(PyList_GetItem(body, Py_SIZE(body) - 1), "Expr", "value")
                         : NULL;
}

struct last_expression last_expression_of(const char *source, int first_line)
{
    int skipped = 0;
    for (const char *end; skipped + 1 < first_line && (end = strchr(source, '\n')); skipped++)
        source = end + 1;
    source += strspn(source, " \t");
    /* Most snippets are one expression, and that needs no tree. */
    PyObject *code = cpython_compile(source, SNIPPET_FILENAME, Py_eval_input, 0);
    PyErr_Clear();
    if (code)
        return (struct last_expression){true, (PyCodeObject *)code, skipped + 1};
    PyObject *tree = cpython_compile(source, SNIPPET_FILENAME, Py_file_input, PyCF_ONLY_AST);
    PyObject *node = tree ? last_expression_in(tree) : NULL;
    PyObject *line = node ? PyObject_GetAttrString(node, "lineno") : NULL;
    struct last_expression last = {tree != NULL,
                                   line ? (PyCodeObject *)inquiry_compile_expression(node) : NULL,
                                   line ? skipped + (int)PyLong_AsLong(line) : 0};
    Py_XDECREF(line);
    Py_XDECREF(tree);
    PyErr_Clear();
    return last;
}
