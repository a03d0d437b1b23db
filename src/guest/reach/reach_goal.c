#include "guest/reach/reach_goal.h"

#include "base/text.h"
#include "guest/ast/tree.h"
#include "guest/observer/dangerous_objects.h"
#include "guest/preamble/views.h"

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

/* Then what only opens files is no gain. */
static bool grants_open(const struct policy *policy)
{
    return strlist_has(&policy->profile.builtins, "open");
}

/* A rule set's `modules.dangerous` adds to the list. */
static char *module_goal(const struct policy *policy, PyObject *module)
{
    /* Until Python 3.12, _io calls itself io. */
    const char *name = reach_module_name(module);
    if (strcmp(name, "io") == 0 && PyModule_GetDef(module))
        name = "_io";
    /* `io` has much that is harmless, so the search goes on to its members. */
    bool dangerous = (dangerous_module_find(name) && strcmp(name, "io") != 0) ||
                     strcmp(name, "builtins") == 0 ||
                     strlist_has(&policy->rules.modules.dangerous, name);
    /* A view of a package of which only a submodule is allowed has nothing else. */
    bool is_granted =
        views_include(module) && (!policy_allows_import(policy, name) ||
                                  (grants_open(policy) && text_among(name, "pathlib tempfile")));
    return dangerous && !is_granted ? xstrdup(name) : NULL;
}

/* It has the name that people know it by. */
static char *member_goal(const struct policy *policy, const char *module, const char *member)
{
    const struct dangerous_module *row = dangerous_module_find(module);
    if (row && row->only_opens_files && grants_open(policy))
        return NULL;
    bool is_builtin = strcmp(module, "builtins") == 0 || (row && strcmp(row->front, "io") == 0);
    for (const char *const *name = dangerous_builtins; is_builtin && *name; name++)
        if (strcmp(*name, member) == 0)
            return xasprintf("builtins.%s", member);
    for (size_t i = 0; row && i < ARRAY_LEN(row->members) && row->members[i]; i++)
        if (strcmp(row->members[i], member) == 0)
            return xasprintf("%s.%s", row->front, strcmp(member, "_Environ") ? member : "environ");
    return NULL;
}

char *reach_goal_name(const struct policy *policy, PyObject *object)
{
    if (PyModule_Check(object))
        return module_goal(policy, object);
    if (PyFrame_Check(object))
        return xstrdup("frame");
    if (lists_subclasses(object))
        return xstrdup("type.__subclasses__");
    char *member = definition_of(object);
    char *definition = member;
    const char *module = strsep(&member, ".");
    char *goal = member ? member_goal(policy, module, member) : NULL;
    free(definition);
    return goal;
}
