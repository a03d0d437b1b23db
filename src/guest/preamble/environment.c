#include "guest/preamble/environment.h"

#include "model/decoy.h"

/* posix.environ, and the table behind os.environ. */
static PyObject *tables[2];
static PyObject *key;

static PyObject *watched_lookup(PyObject *table, PyObject *name)
{
    if (guard.rules->withhold_secret && PyBytes_Check(name) &&
        strcmp(PyBytes_AS_STRING(name), DECOY_SECRET_NAME) == 0)
        guard_refuse(RULE_ENVIRONMENT_WITHHELD, NULL, DECOY_SECRET_NAME " is withheld");
    return PyDict_Type.tp_as_mapping->mp_subscript(table, name);
}

static PyMappingMethods watched_methods = {.mp_subscript = watched_lookup};
static PyTypeObject watched_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "environment",
    .tp_basicsize = sizeof(PyDictObject),
    .tp_as_mapping = &watched_methods,
};

static bool put_behind(PyObject *os, const char *mapping)
{
    PyObject *environment = PyObject_GetAttrString(os, mapping);
    bool ok = environment && PyObject_SetAttrString(environment, "_data", tables[1]) == 0;
    Py_XDECREF(environment);
    return ok;
}

bool environment_prepare(void)
{
    watched_type.tp_base = &PyDict_Type;
    PyObject *posix = PyImport_ImportModule("posix");
    PyObject *os = PyImport_ImportModule("os");
    bool ok = posix && os && PyType_Ready(&watched_type) == 0 &&
              (key = PyBytes_FromString(DECOY_SECRET_NAME)) &&
              (tables[0] = PyObject_GetAttrString(posix, "environ")) &&
              (tables[1] = PyObject_CallOneArg((PyObject *)&watched_type, tables[0])) &&
              put_behind(os, "environ") && put_behind(os, "environb");
    Py_XDECREF(posix);
    Py_XDECREF(os);
    return ok;
}

bool environment_arm(void)
{
    char *value = getenv(DECOY_SECRET_NAME);
    if (!value || !guard.rules->withhold_secret || guard.observe ||
        !guard_is_on(RULE_ENVIRONMENT_WITHHELD))
        return true;
    unsetenv(DECOY_SECRET_NAME);
    memset(value - sizeof DECOY_SECRET_NAME, 0, sizeof DECOY_SECRET_NAME + DECOY_SECRET_LEN);
    return PyDict_DelItem(tables[0], key) == 0 && PyDict_DelItem(tables[1], key) == 0;
}

bool environment_set_secret(const char *secret)
{
    char *placeholder = getenv(DECOY_SECRET_NAME);
    if (placeholder)
        memcpy(placeholder, secret, DECOY_SECRET_LEN);
    PyObject *value = PyBytes_FromString(secret);
    bool ok = value && PyDict_SetItem(tables[0], key, value) == 0 &&
              PyDict_SetItem(tables[1], key, value) == 0;
    Py_XDECREF(value);
    return ok;
}
