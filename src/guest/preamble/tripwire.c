#include "guest/preamble/tripwire.h"

#include "guest/preamble/printer_frames.h"

/* A str, since code that lists a namespace expects its keys to be. */
struct tripwire {
    PyUnicodeObject text;
    PyObject *name;
    PyObject *detail;
    PyObject *value; /* what the name stood for; or NULL */
    PyObject *dict;  /* only ever compared */
    enum rule rule;
    unsigned probes; /* how often one lookup meets it; 0 while that is being found out */
    unsigned met;
};

static bool is_hushed;
/* The dictionary whose names this thread has borrowed, and the frame that it was in by then. */
static _Thread_local PyObject *lender;
static _Thread_local PyFrameObject *borrower;

static Py_hash_t tripwire_hash(PyObject *self)
{
    PyObject *name = ((struct tripwire *)self)->name;
    return PyUnicode_Type.tp_hash(name ? name : self);
}

static PyObject *tripwire_compare(PyObject *self, PyObject *other, int op)
{
    struct tripwire *wire = (struct tripwire *)self;
    if (op == Py_EQ && wire->name && !is_hushed && PyUnicode_Check(other) &&
        PyUnicode_Compare(other, wire->name) == 0) {
        /* The lookup that is under way reads the key's value next. */
        if (wire->dict == lender && printer_looks_up(borrower, wire->name))
            return PyBool_FromLong(wire->value && PyDict_SetItem(lender, self, wire->value) == 0);
        /* From Python 3.12, a traceback compares a missing name with every name that it knows. */
        if (lender && printer_compares(borrower))
            return PyBool_FromLong(wire->dict == lender);
        if (wire->probes && wire->met % wire->probes == 0)
            guard_refuse(wire->rule, NULL, "%s", cpython_text(wire->detail));
        wire->met++;
    }
    return PyUnicode_Type.tp_richcompare(self, other, op);
}

static void tripwire_free(PyObject *self)
{
    Py_XDECREF(((struct tripwire *)self)->name);
    Py_XDECREF(((struct tripwire *)self)->detail);
    Py_XDECREF(((struct tripwire *)self)->value);
    PyUnicode_Type.tp_dealloc(self);
}

static PyTypeObject tripwire_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "removed",
    .tp_basicsize = sizeof(struct tripwire),
    .tp_dealloc = tripwire_free,
    .tp_hash = tripwire_hash,
    .tp_richcompare = tripwire_compare,
};

bool tripwire_prepare(void)
{
    tripwire_type.tp_base = &PyUnicode_Type;
    return PyType_Ready(&tripwire_type) == 0;
}

void tripwire_hush(bool hushed)
{
    is_hushed = hushed;
}

static void take_values_back(PyObject *dict)
{
    PyObject *key;
    PyObject *value;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value);)
        if (Py_IS_TYPE(key, &tripwire_type) && value != Py_None &&
            PyDict_SetItem(dict, key, Py_None) != 0)
            PyErr_Clear();
}

void tripwire_lend(PyObject *dict, void (*work)(void *context), void *context)
{
    static unsigned loans;
    PyObject *outer_lender = lender;
    PyFrameObject *outer_borrower = borrower;
    loans++;
    lender = dict;
    borrower = PyEval_GetFrame();
    work(context);
    lender = outer_lender;
    borrower = outer_borrower;
    if (--loans == 0)
        take_values_back(dict);
}

/* A dictionary's probing can come back to a slot, and one lookup should count once. */
static void calibrate(PyObject *dict, PyObject *name, struct tripwire *wire)
{
    wire->met = wire->probes = 0;
    PyDict_Contains(dict, name);
    wire->probes = wire->met ? wire->met : 1;
    wire->met = 0;
}

bool tripwire_plant(PyObject *dict, PyObject *name, PyObject *value, enum rule rule,
                    const char *detail)
{
    if (!rules_enabled(&guard.policy->rules, rule))
        return !value || PyDict_SetItem(dict, name, value) == 0;
    Py_XINCREF(value);
    PyObject *args = Py_BuildValue("(N)", PyUnicode_FromFormat("_removed_%U", name));
    PyObject *key = args ? PyUnicode_Type.tp_new(&tripwire_type, args, NULL) : NULL;
    struct tripwire *wire = (struct tripwire *)key;
    if (wire) {
        wire->name = Py_NewRef(name);
        wire->detail = PyUnicode_DecodeUTF8(detail, (Py_ssize_t)strlen(detail), "replace");
        wire->value = Py_XNewRef(value);
        wire->dict = dict;
        wire->rule = rule;
    }
    bool ok = wire && wire->detail &&
              (!PyDict_GetItem(dict, name) || PyDict_DelItem(dict, name) == 0) &&
              PyDict_SetItem(dict, key, Py_None) == 0 &&
              (!value || !guard.observe || PyDict_SetItem(dict, name, value) == 0);
    if (ok)
        calibrate(dict, name, wire);
    Py_XDECREF(key);
    Py_XDECREF(args);
    Py_XDECREF(value);
    return ok;
}
