#include "guest/preamble/getters.h"

#include "base/text.h"

static struct getter {
    const char *name;
    Py_ssize_t names_taken; /* how many of its arguments are names */
    PyTypeObject *type;
    newfunc create;
} getters[] = {{.name = "attrgetter", .names_taken = PY_SSIZE_T_MAX},
               {.name = "itemgetter", .names_taken = PY_SSIZE_T_MAX},
               {.name = "methodcaller", .names_taken = 1}};

static bool refuses_name(const struct getter *getter, PyObject *argument)
{
    PyObject *bytes = PyUnicode_AsEncodedString(argument, "utf-8", "backslashreplace");
    if (!bytes)
        return true;
    bool refused = false;
    const char *end = PyBytes_AS_STRING(bytes) + PyBytes_GET_SIZE(bytes);
    for (const char *at = PyBytes_AS_STRING(bytes); !refused && at < end;) {
        char *part = xmemdup(at, strcspn(at, "."));
        at += strlen(part) + 1;
        refused = strlen(part) > 4 && text_starts_with(part, "__") && text_ends_with(part, "__") &&
                  !strlist_has(&guard.rules->harmless_dunders, part) &&
                  guard_refuse(RULE_GETTER_DUNDER, PyExc_RuntimeError, "%s may not read %s",
                               getter->name, part);
        free(part);
    }
    Py_DECREF(bytes);
    return refused;
}

static PyObject *guarded_create(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    const struct getter *getter = getters;
    while (getter->type != type)
        getter++;
    bool exempt = !guard.armed || (guard.rules->check_frames && caller_is_library());
    for (Py_ssize_t i = 0; !exempt && i < PyTuple_GET_SIZE(args) && i < getter->names_taken; i++)
        if (PyUnicode_Check(PyTuple_GET_ITEM(args, i)) &&
            refuses_name(getter, PyTuple_GET_ITEM(args, i)))
            return NULL;
    return getter->create(type, args, keywords);
}

bool getters_prepare(void)
{
    for (size_t i = 0; i < ARRAY_LEN(getters); i++) {
        struct getter *getter = &getters[i];
        if (!strlist_has(&guard.rules->getters, getter->name))
            continue;
        PyObject *module = PyImport_ImportModule("_operator");
        getter->type = module ? (PyTypeObject *)PyObject_GetAttrString(module, getter->name) : NULL;
        Py_XDECREF(module);
        if (!getter->type)
            return false;
        getter->create = getter->type->tp_new;
        getter->type->tp_new = guarded_create;
    }
    return true;
}
