#include "guest/target/target_source.h"

#include "base/decode.h"
#include "base/text.h"
#include "guest/call_stack.h"
#include "guest/preamble/guard.h"

PyObject *target_source_compile_text(const char *text, const char *filename, int flags)
{
    PyCompilerFlags all = {PyCF_SOURCE_IS_UTF8 | PyCF_IGNORE_COOKIE | flags, PY_MINOR_VERSION};
    return Py_CompileStringExFlags(text, filename, Py_file_input, &all, -1);
}

static bool search_first(const char *folder, size_t len)
{
    PyObject *entry = PyUnicode_DecodeFSDefaultAndSize(folder, (Py_ssize_t)len);
    PyObject *path = PySys_GetObject("path");
    bool ok =
        entry && (PySequence_Contains(path, entry) == 1 || PyList_Insert(path, 0, entry) == 0);
    Py_XDECREF(entry);
    return ok;
}

PyObject *target_source_compile(const struct target *target)
{
    char *path = xasprintf(TARGET_FOLDER "/%s", target->entry);
    struct buf bytes = {0};
    struct buf text = {0};
    struct error error;
    PyObject *code = NULL;
    /* A jail's file often has no suffix. */
    if (!file_read(path, FILE_INPUT_LIMIT, &bytes, &error) ||
        !(decode_text(bytes.data, bytes.len, DECODE_PYTHON, &text, NULL, &error) ||
          FAIL_PREFIX(&error, "%s", path)))
        PyErr_SetString(PyExc_SyntaxError, error.message);
    else if (search_first(path, strlen(TARGET_FOLDER)) &&
             search_first(path, (size_t)(strrchr(path, '/') - path)))
        code = target_source_compile_text(buf_text(&text), path, 0);
    buf_free(&bytes);
    buf_free(&text);
    free(path);
    return code;
}

bool target_set_variable(const char *name, const char *value)
{
    char *placeholder = getenv(name);
    if (placeholder)
        memcpy(placeholder, value, strnlen(value, strlen(placeholder)));
    /* os.environ keeps its values in this table. */
    PyObject *posix = PyImport_ImportModule("posix");
    PyObject *table = posix ? PyObject_GetAttrString(posix, "environ") : NULL;
    PyObject *set = table ? PyObject_CallMethod(table, "__setitem__", "yy", name, value) : NULL;
    Py_XDECREF(set);
    Py_XDECREF(table);
    Py_XDECREF(posix);
    return set != NULL;
}

bool target_source_is_from_text(const PyCodeObject *code, const PyCodeObject *caller)
{
    static const char *const makers[] = {"/collections/__init__.py", "/dataclasses.py",
                                         "/typing.py", "/annotationlib.py"};
    const char *file = guard_text(caller->co_filename);
    if (text_starts_with(file, "<frozen importlib."))
        return !code_is_installed(code) &&
               !path_is_within(guard_text(code->co_filename), TARGET_FOLDER);
    for (size_t i = 0; code_is_installed(caller) && i < ARRAY_LEN(makers); i++)
        if (text_ends_with(file, makers[i]))
            return false;
    return !call_stack_importer();
}
