#include "guest/target/target_source.h"

#include "base/decode.h"
#include "policy/target/target_env.h"
#include "policy/target/target_paths.h"

static bool search_first(const char *folder, size_t len)
{
    PyObject *entry = PyUnicode_DecodeFSDefaultAndSize(folder, (Py_ssize_t)len);
    PyObject *path = PySys_GetObject("path");
    Py_ssize_t at =
        entry && PySequence_Contains(path, entry) == 1 ? PySequence_Index(path, entry) : -1;
    bool ok = entry && (at < 0 || PySequence_DelItem(path, at) == 0) &&
              PyList_Insert(path, 0, entry) == 0;
    Py_XDECREF(entry);
    return ok;
}

/* Each goes before those that came earlier. Without a `workdir`, /tmp stands for a script's own
 * folder, which cannot be written. */
static bool set_search_path(const struct target *target, const char *entry)
{
    const char *folder = target_folder(target);
    const char *more = target_env_value(target, "PYTHONPATH");
    size_t own = (size_t)(strrchr(entry, '/') - entry);
    bool ok = true;
    for (const char *end = more ? strchr(more, '\0') : NULL; ok && end && end > more;) {
        const char *colon = memrchr(more, ':', (size_t)(end - more));
        const char *start = colon ? colon + 1 : more;
        ok = start == end || search_first(start, (size_t)(end - start));
        end = colon;
    }
    if (!target->workdir || !target_is_script(target))
        ok = ok && search_first(folder, strlen(folder));
    if (!target->workdir && target_is_script(target))
        ok = ok && search_first("/tmp", strlen("/tmp"));
    return ok && search_first(entry, own ? own : 1);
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
    char *path = target_path_of(target, target->entry);
    struct buf bytes = {0};
    struct buf text = {0};
    struct error error;
    PyObject *code = NULL;
    /* A jail's file often has no suffix. */
    if (!file_read(path, FILE_INPUT_LIMIT, &bytes, &error) ||
        !(decode_text(bytes.data, bytes.len, DECODE_PYTHON, &text, NULL, &error) ||
          FAIL_PREFIX(&error, "%s", path)))
        PyErr_SetString(PyExc_SyntaxError, error.message);
    else if (become_program(path) && set_search_path(target, path))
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

/* Only now, so that the fork server never has it. The flag's variables stay the flag's. */
static bool add_variable(const struct target *target, const char *assignment)
{
    char *name = xmemdup(assignment, strcspn(assignment, "="));
    const char *sites = strcmp(name, "PYTHONPATH") == 0 ? getenv(name) : NULL;
    char *value =
        xasprintf("%s%s%s", assignment + strlen(name) + 1, sites ? ":" : "", sites ? sites : "");
    bool ok = strlist_has(&target->flag_variables, name) ||
              (setenv(name, value, true) == 0 && set_variable(name, value));
    free(value);
    free(name);
    return ok;
}

bool target_set_variables(const struct target *target, const struct run_input *input)
{
    bool ok = set_variable(DECOY_SECRET_NAME, input->secret);
    for (size_t i = 0; ok && i < target->env.count; i++)
        ok = add_variable(target, target->env.items[i]);
    for (size_t i = 0; ok && i < target->flag_variables.count; i++)
        ok = set_variable(target->flag_variables.items[i], input->target.flag);
    return ok;
}
