/* Every value of the snippet's comes by here, so the dangerous ones are listed ahead by address. */
#include "guest/watch/dangers.h"

#include "base/text.h"
#include "guest/preamble/builtins.h"
#include "guest/preamble/tripwire.h"
#include "guest/watch/steps.h"

#define SLOTS 8192

/* A module that gives away the host or the interpreter; the one whose import grants it; and the
 * classes in it that count. Its functions all do. An earlier row names what two share. */
SHORT_ROWS_BEGIN
static const struct dangerous_module {
    const char *name;
    const char *front;
    const char *classes[4];
} modules[] = {
    {"os", "os", {"_Environ", "_wrap_close"}},
    {"posix", "os"},
    {"sys", "sys"},
    {"subprocess", "subprocess", {"Popen"}},
    {"_posixsubprocess", "subprocess"},
    {"socket", "socket", {"socket"}},
    {"_socket", "socket", {"socket"}},
    {"ctypes", "ctypes", {"CDLL", "PyDLL", "LibraryLoader"}},
    {"_ctypes", "ctypes", {"CFuncPtr"}},
    {"importlib", "importlib"},
    {"_frozen_importlib", "importlib", {"BuiltinImporter", "FrozenImporter"}},
    {"_frozen_importlib_external",
     "importlib",
     {"FileLoader", "SourceFileLoader", "SourcelessFileLoader", "ExtensionFileLoader"}},
    {"_imp", "importlib"},
    {"io", "io", {"FileIO"}},
    {"_io", "io"},
    {"pickle", "pickle", {"Unpickler"}},
    {"_pickle", "pickle"},
    {"signal", "signal"},
    {"_signal", "signal"},
    {"gc", "gc"},
    {"inspect", "inspect"},
    {"marshal", "marshal"},
    {"mmap", "mmap", {"mmap"}},
    {"multiprocessing", "multiprocessing"},
    {"pathlib", "pathlib", {"Path"}},
    {"pkgutil", "pkgutil"},
    {"pty", "pty"},
    {"pydoc", "pydoc"},
    {"runpy", "runpy"},
    {"shutil", "shutil"},
    {"tempfile", "tempfile"},
};
SHORT_ROWS_END

struct danger {
    PyObject *object;
    const char *owner;  /* a module's name, or a dotted name */
    const char *member; /* or NULL */
    bool reported;
};

static const struct policy *policy_in_use;
static struct danger table[SLOTS];
static size_t used;
static Py_ssize_t modules_seen;

static struct danger *slot_of(const PyObject *object)
{
    size_t at = (uintptr_t)object / sizeof(PyObject) % SLOTS;
    while (table[at].object && table[at].object != object)
        at = (at + 1) % SLOTS;
    return &table[at];
}

/* It is kept, so that no other object can come to have its address. */
static void list(PyObject *object, const char *owner, const char *member)
{
    struct danger *slot = object && object != Py_None ? slot_of(object) : NULL;
    if (slot && !slot->object && used++ < SLOTS / 2)
        *slot = (struct danger){Py_NewRef(object), owner, member, false};
}

/* Borrowed. */
static PyObject *namespace_of(const char *name)
{
    PyObject *module = PyDict_GetItemString(PyImport_GetModuleDict(), name);
    return module && PyModule_Check(module) ? PyModule_GetDict(module) : NULL;
}

static bool is_function_of(PyObject *value, const PyObject *namespace)
{
    if (PyFunction_Check(value))
        return PyFunction_GET_GLOBALS(value) == namespace;
    PyObject *home = PyCFunction_Check(value) ? ((PyCFunctionObject *)value)->m_self : NULL;
    return home && PyModule_Check(home) && PyModule_GetDict(home) == namespace;
}

static void list_module(const struct dangerous_module *row)
{
    PyObject *namespace = namespace_of(row->name);
    if (!namespace || policy_allows_import(policy_in_use, row->front) ||
        policy_allows_import(policy_in_use, row->name))
        return;
    list(PyDict_GetItemString(PyImport_GetModuleDict(), row->name), row->name, NULL);
    list(namespace, row->name, NULL);
    if (strcmp(row->front, "os") == 0)
        list(PyDict_GetItemString(namespace, "environ"), "os", "environ");
    if (strcmp(row->name, "sys") == 0)
        list(PyImport_GetModuleDict(), "sys", "modules");
    for (size_t i = 0; i < ARRAY_LEN(row->classes) && row->classes[i]; i++)
        list(PyDict_GetItemString(namespace, row->classes[i]), row->front, row->classes[i]);
    PyObject *name;
    PyObject *value;
    for (Py_ssize_t at = 0; PyDict_Next(namespace, &at, &name, &value);)
        if (is_function_of(value, namespace) && !slot_of(value)->object)
            list(value, row->front, guard_text(Py_NewRef(name)));
}

static void list_blocklisted(const struct strlist *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        const char *dot = strrchr(entries->items[i], '.');
        struct phrase owner = {0};
        phrase_add(&owner, "%.*s", dot ? (int)(dot - entries->items[i]) : 0, entries->items[i]);
        PyObject *namespace = dot ? namespace_of(owner.text) : NULL;
        PyObject *value = namespace ? PyDict_GetItemString(namespace, dot + 1) : NULL;
        /* A constant, such as a small number, is the same object wherever it is used. */
        if (value && (PyCallable_Check(value) || PyModule_Check(value)))
            list(value, entries->items[i], NULL);
    }
}

static void list_builtin(const char *name)
{
    list(builtins_original(name), "builtins", name);
    /* The preamble's stand-ins for these two evaluate any text as well. */
    if (strcmp(name, "eval") == 0 || strcmp(name, "exec") == 0)
        list(PyDict_GetItemString(guard.real_builtins, name), "builtins", name);
}

static void list_loaded(void)
{
    modules_seen = PyDict_GET_SIZE(PyImport_GetModuleDict());
    tripwire_hush(true);
    for (size_t i = 0; i < ARRAY_LEN(modules); i++)
        list_module(&modules[i]);
    list_blocklisted(&policy_in_use->profile.blocklist);
    list_blocklisted(&policy_in_use->rules.modules.blocklist);
    tripwire_hush(false);
}

void dangers_prepare(const struct policy *policy)
{
    static const char *const powerful[] = {"__import__", "compile", "eval", "exec", "open"};
    const struct strlist *removed = &policy->rules.preamble.remove_builtins;
    policy_in_use = policy;
    tripwire_hush(true);
    for (size_t i = 0; i < removed->count; i++)
        if (removed->items[i][0] != '_')
            list_builtin(removed->items[i]);
    for (size_t i = 0; i < ARRAY_LEN(powerful); i++)
        if (strlist_has(&policy->rules.ast.names, powerful[i]))
            list_builtin(powerful[i]);
    tripwire_hush(false);
    if (!policy_allows_import(policy, "builtins")) {
        list(PyDict_GetItemString(PyImport_GetModuleDict(), "builtins"), "builtins", NULL);
        list(guard.real_builtins, "builtins", NULL);
    }
    list_loaded();
}

static void report(struct danger *danger)
{
    if (!danger->owner || danger->reported)
        return;
    danger->reported = true;
    struct phrase name = {0};
    phrase_add(&name, "%s%s%s", danger->owner, danger->member ? "." : "",
               danger->member ? danger->member : "");
    steps_send(TRACE_EXPOSURE, name.text);
}

/* CPython's own method, bound or not, and no guard that has taken its name. */
static bool lists_subclasses(PyObject *value)
{
    const PyMethodDef *method = PyCFunction_Check(value) ? ((PyCFunctionObject *)value)->m_ml
                                : Py_IS_TYPE(value, &PyMethodDescr_Type)
                                    ? ((PyMethodDescrObject *)value)->d_method
                                    : NULL;
    return method && strcmp(method->ml_name, "__subclasses__") == 0;
}

/* A library's namespace has the real builtins in it. The snippet's own has them as a module, if at
 * all, but what it passes to exec() gets them too. */
static bool is_librarys_namespace(PyObject *value)
{
    static PyObject *builtins_key;
    builtins_key = builtins_key ? builtins_key : PyUnicode_InternFromString("__builtins__");
    return builtins_key && PyDict_CheckExact(value) &&
           PyDict_GetItem(value, builtins_key) == guard.real_builtins &&
           PyDict_GetItemString(value, "__package__");
}

void dangers_check(PyObject *value)
{
    static struct danger frame = {.owner = "a frame"};
    static struct danger subclasses = {.owner = "type", .member = "__subclasses__"};
    static struct danger namespace = {.owner = "a library's __globals__"};
    if (!value || PyLong_CheckExact(value) || PyFloat_CheckExact(value) || PyUnicode_Check(value))
        return;
    if (PyDict_GET_SIZE(PyImport_GetModuleDict()) != modules_seen)
        list_loaded();
    if (slot_of(value)->object)
        report(slot_of(value));
    else if (PyFrame_Check(value) && !policy_allows_import(policy_in_use, "sys") &&
             !policy_allows_import(policy_in_use, "inspect"))
        report(&frame);
    else if (lists_subclasses(value))
        report(&subclasses);
    else if (is_librarys_namespace(value))
        report(&namespace);
    else if (!PyType_Check(value))
        report(slot_of((PyObject *)Py_TYPE(value)));
}
