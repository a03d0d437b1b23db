#include "guest/server/libraries.h"

#include "base/text.h"
#include "config.h"
#include "guest/server/python_state.h"
#include "policy/defence.h"

/* To print a table, or to reshape one. */
static const char *const pandas_imports_late[] = {
    "pandas.io.formats.string", "pandas.io.formats.csvs", "pandas.core.reshape.reshape",
    "pandas.core.resample"};

/* Fedora's interpreter leaves those under /usr/local out when it is isolated. */
static void add_left_out(struct strlist *folders, PyObject *path)
{
#define ITEM(folder) folder,
    static const char *const known[] = {PYTHON_SITE_FOLDERS(ITEM) NULL};
    for (const char *const *folder = known; *folder; folder++) {
        bool listed = false;
        for (Py_ssize_t i = 0; i < Py_SIZE(path); i++)
            listed |= strcmp(cpython_text(PyList_GetItem(path, i)), *folder) == 0;
        if (!listed && access(*folder, F_OK) == 0)
            strlist_add(folders, *folder);
    }
}

bool libraries_add_sites(const struct guest *guest, struct error *error)
{
    PyObject *path = PySys_GetObject("path");
    struct strlist folders = {0};
    for (size_t i = 0; i < guest->site_count; i++)
        strlist_add(&folders, guest->sites.items[i]);
    if (!policy_python(guest->policy))
        add_left_out(&folders, path);
    if (folders.count == 0)
        return true;
    Py_ssize_t own = 0;
    while (own < Py_SIZE(path) &&
           !text_ends_with(cpython_text(PyList_GetItem(path, own)), "-packages"))
        own++;
    PyObject *installed = PyList_GetSlice(path, own, PY_SSIZE_T_MAX);
    PyObject *site = installed ? PyImport_ImportModule("site") : NULL;
    bool ok = site && PyList_SetSlice(path, own, PY_SSIZE_T_MAX, NULL) == 0;
    for (size_t i = 0; ok && i < folders.count; i++)
        ok = PyObject_CallMethod(site, "addsitedir", "N",
                                 PyUnicode_DecodeFSDefault(folders.items[i]));
    strlist_free(&folders);
    return (ok && PyList_SetSlice(path, PY_SSIZE_T_MAX, PY_SSIZE_T_MAX, installed) == 0) ||
           interpreter_failed(error, "cannot add the folders of --site");
}

static bool import(const char *name)
{
    PyObject *module = PyImport_ImportModule(name);
    Py_XDECREF(module);
    return module != NULL;
}

/* Whether the exception that is set says that there is no such package. */
static bool is_not_installed(const char *package)
{
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    PyObject *name = PyErr_GivenExceptionMatches(type, PyExc_ModuleNotFoundError)
                         ? PyObject_GetAttrString(value, "name")
                         : NULL;
    bool absent = strcmp(cpython_text(name), package) == 0;
    Py_XDECREF(name);
    PyErr_Restore(type, value, traceback);
    return absent;
}

static bool preimport(const struct policy *policy, const char *name, struct error *error)
{
    const struct profile *profile = &policy->profile;
    const struct python *chosen = policy_python(policy);
    if (import(name))
        return true;
    char *package = xmemdup(name, strcspn(name, "."));
    char *context =
        !is_not_installed(package)
            ? xasprintf(
                  "profile %s needs %s, and %s is installed, but the import fails in the cell",
                  profile->name, name, package)
        : chosen
            ? xasprintf("profile %s needs %s, so install it for the target's Python %s, or "
                        "name its folder with --site",
                        profile->name, name, chosen->version)
            : xasprintf("profile %s needs %s, so install it for Python " PYTHON_VERSION
                        " in " PYTHON_PREFIX
                        " (on Debian: apt-get install python3-%s), or name its folder with --site",
                        profile->name, name, package);
    interpreter_failed(error, context);
    free(context);
    free(package);
    return false;
}

/* Only the snippets that import such a package wait for it. */
static bool is_for_another_server(const struct guest *guest, const char *name)
{
    char *package = xmemdup(name, strcspn(name, "."));
    int at = text_index(package, preload_packages, PRELOAD_COUNT);
    free(package);
    return at >= 0 && defence_of(guest->policy)->lends_interpreter &&
           !(guest->setup.settings.preload & 1U << at);
}

/* A package that is missing or broken fails in the snippet that asks for it. */
static void import_allowed(const struct guest *guest)
{
    const struct strlist *const lists[] = {&guest->policy->profile.imports,
                                           &guest->policy->rules.modules.allow};
    for (size_t i = 0; i < ARRAY_LEN(lists); i++)
        for (size_t j = 0; j < lists[i]->count; j++)
            if (!is_for_another_server(guest, lists[i]->items[j]) && !import(lists[i]->items[j]))
                PyErr_Clear();
    if (cpython_module("pandas"))
        for (size_t i = 0; i < ARRAY_LEN(pandas_imports_late); i++)
            if (!import(pandas_imports_late[i]))
                PyErr_Clear();
    for (const char *script = guest->preloads; *script; script += strlen(script) + 1) {
        PyObject *globals = Py_BuildValue("{ss}", "__name__", "preload");
        PyObject *code = globals ? Py_CompileString(script, "<string>", Py_file_input) : NULL;
        Py_XDECREF(code ? PyEval_EvalCode(code, globals, globals) : NULL);
        Py_XDECREF(code);
        Py_XDECREF(globals);
        PyErr_Clear();
    }
}

bool libraries_import(const struct guest *guest, struct error *error)
{
    const struct profile *profile = &guest->policy->profile;
    for (size_t i = 0; i < profile->preimport.count; i++)
        if (!preimport(guest->policy, profile->preimport.items[i], error))
            return false;
    if (!guest->setup.settings.cold)
        import_allowed(guest);
    /* In the reduced cell it would remember the server's folder, which no run can use. */
    PyObject *tempfile = cpython_module("tempfile");
    return !tempfile || PyObject_SetAttrString(tempfile, "tempdir", Py_None) == 0 ||
           interpreter_failed(error, "cannot reset tempfile");
}
