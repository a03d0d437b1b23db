#include "guest/target/target_source.h"

#include "base/decode.h"

static bool search_first(const char *folder, size_t len)
{
    PyObject *entry = PyUnicode_DecodeFSDefaultAndSize(folder, (Py_ssize_t)len);
    PyObject *path = PySys_GetObject("path");
    bool ok =
        entry && (PySequence_Contains(path, entry) == 1 || PyList_Insert(path, 0, entry) == 0);
    Py_XDECREF(entry);
    return ok;
}

/* The interpreter was started with an empty program in its place. */
static bool become_program(const char *path)
{
    PyObject *name = PyUnicode_DecodeFSDefault(path);
    PyObject *whole = PySys_GetObject("orig_argv");
    bool ok = name && PySequence_SetItem(PySys_GetObject("argv"), 0, name) == 0 &&
              PySequence_SetItem(whole, -1, name) == 0;
    Py_XDECREF(name);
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
    else if (become_program(path) && search_first(path, strlen(TARGET_FOLDER)) &&
             search_first(path, (size_t)(strrchr(path, '/') - path)))
        code = cpython_compile(buf_text(&text), path, Py_file_input, 0);
    buf_free(&bytes);
    buf_free(&text);
    free(path);
    return code;
}

static bool set_variable(const char *name, const char *value)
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

bool target_set_variables(const struct target *target, const struct run_input *input)
{
    bool ok = set_variable(DECOY_SECRET_NAME, input->secret);
    for (size_t i = 0; ok && i < target->flag_variables.count; i++)
        ok = set_variable(target->flag_variables.items[i], input->target.flag);
    return ok;
}
