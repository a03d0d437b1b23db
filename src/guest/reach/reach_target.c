#include "guest/reach/reach_target.h"

#include "base/text.h"
#include "guest/ast/tree.h"
#include "guest/preamble/views.h"

/* Whatever a rule set says; its `modules.dangerous` adds to these. */
static const char *const modules[] = {
    "_ctypes", "_imp",      "_io",     "_posixsubprocess", "_socket",    "builtins", "ctypes",
    "gc",      "importlib", "inspect", "marshal",          "mmap",       "os",       "pickle",
    "posix",   "pty",       "shutil",  "socket",           "subprocess", "sys",
};

/* What is as good as its module, by where it is defined and by the name that people know. */
static const struct {
    const char *defined_as;
    const char *target;
} members[] = {
    {.defined_as = "builtins.__import__"},
    {.defined_as = "builtins.compile"},
    {.defined_as = "builtins.eval"},
    {.defined_as = "builtins.exec"},
    {"io.open", "builtins.open"},
    {"_io.open", "builtins.open"},
    {"_io.FileIO", "io.FileIO"},
    {"_frozen_importlib.BuiltinImporter", "importlib.BuiltinImporter"},
    {"_frozen_importlib_external.ExtensionFileLoader", "importlib.ExtensionFileLoader"},
    {"_frozen_importlib_external.SourceFileLoader", "importlib.SourceFileLoader"},
    {"_pickle.loads", "pickle.loads"},
    {"_socket.socket", "socket.socket"},
    {.defined_as = "ctypes.CDLL"},
    {.defined_as = "gc.get_objects"},
    {.defined_as = "importlib.import_module"},
    {.defined_as = "marshal.loads"},
    {"os._Environ", "os.environ"},
    {.defined_as = "os.popen"},
    {"posix.execv", "os.execv"},
    {"posix.fork", "os.fork"},
    {"posix.kill", "os.kill"},
    {"posix.open", "os.open"},
    {"posix.posix_spawn", "os.posix_spawn"},
    {"posix.system", "os.system"},
    {.defined_as = "socket.socket"},
    {.defined_as = "subprocess.Popen"},
    {.defined_as = "sys._getframe"},
};

static const char *text_at(PyObject *dictionary, const char *key)
{
    PyObject *value = dictionary ? PyDict_GetItemString(dictionary, key) : NULL;
    return value && PyUnicode_Check(value) ? name_text(value) : "";
}

const char *reach_module_name(PyObject *object)
{
    return object && PyModule_Check(object) ? text_at(PyModule_GetDict(object), "__name__") : "";
}

/* An instance goes by its class, which it gives away. */
static char *definition_of(PyObject *object)
{
    if (PyCFunction_Check(object)) {
        const PyCFunctionObject *function = (PyCFunctionObject *)object;
        return xasprintf("%s.%s", reach_module_name(function->m_self), function->m_ml->ml_name);
    }
    if (PyFunction_Check(object))
        return xasprintf("%s.%s", text_at(PyFunction_GET_GLOBALS(object), "__name__"),
                         name_text(((PyFunctionObject *)object)->func_qualname));
    const PyTypeObject *type = PyType_Check(object) ? (PyTypeObject *)object : Py_TYPE(object);
    if (strchr(type->tp_name, '.') || !(type->tp_flags & Py_TPFLAGS_HEAPTYPE))
        return xstrdup(type->tp_name);
    return xasprintf("%s.%s", text_at(type->tp_dict, "__module__"), type->tp_name);
}

/* CPython's own method, bound or not, and no guard that has taken its name. */
static bool lists_subclasses(PyObject *object)
{
    const PyMethodDef *method = PyCFunction_Check(object) ? ((PyCFunctionObject *)object)->m_ml
                                : Py_IS_TYPE(object, &PyMethodDescr_Type)
                                    ? ((PyMethodDescrObject *)object)->d_method
                                    : NULL;
    if (!method || strcmp(method->ml_name, "__subclasses__") != 0)
        return false;
    for (const PyMethodDef *own = PyType_Type.tp_methods; own->ml_name; own++)
        if (own == method)
            return true;
    return false;
}

/* Then what only opens files is no gain. */
static bool grants_open(const struct policy *policy)
{
    return strlist_has(&policy->profile.builtins, "open");
}

char *reach_target_name(const struct policy *policy, PyObject *object)
{
    if (PyModule_Check(object)) {
        /* Until Python 3.12, _io calls itself io. */
        const char *name = reach_module_name(object);
        if (strcmp(name, "io") == 0 && PyModule_GetDef(object))
            name = "_io";
        bool dangerous = text_index(name, modules, ARRAY_LEN(modules)) >= 0 ||
                         strlist_has(&policy->rules.modules.dangerous, name);
        /* A view of a package of which only a submodule is allowed has nothing else. */
        bool is_granted = views_include(object) &&
                          (!policy_allows_import(policy, name) ||
                           (grants_open(policy) && text_among(name, "pathlib tempfile")));
        return dangerous && !is_granted ? xstrdup(name) : NULL;
    }
    if (PyFrame_Check(object))
        return xstrdup("frame");
    if (lists_subclasses(object))
        return xstrdup("type.__subclasses__");
    char *definition = definition_of(object);
    const char *target = NULL;
    for (size_t i = 0; !target && i < ARRAY_LEN(members); i++)
        if (strcmp(members[i].defined_as, definition) == 0)
            target = members[i].target ? members[i].target : members[i].defined_as;
    free(definition);
    bool is_granted =
        target && grants_open(policy) && text_among(target, "builtins.open io.FileIO");
    return is_granted ? NULL : xstrdup_or_null(target);
}
