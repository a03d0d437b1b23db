#include "guest/target/old_objects.h"

#include "base/text.h"
#include "guest/cpython/cpython.h"

static PyObject *unfreeze;

static int thaw_when_asked(const char *event, PyObject *args, void *unused)
{
    (void)args;
    (void)unused;
    if (text_starts_with(event, "gc.get_")) {
        Py_XDECREF(PyObject_CallNoArgs(unfreeze));
        PyErr_Clear();
    }
    return 0;
}

bool old_objects_freeze(void)
{
    bool was_imported = cpython_module("gc");
    PyObject *gc = PyImport_ImportModule("gc");
    return gc && (was_imported || PyDict_DelItemString(PyImport_GetModuleDict(), "gc") == 0) &&
           (unfreeze = PyObject_GetAttrString(gc, "unfreeze")) &&
           PySys_AddAuditHook(thaw_when_asked, NULL) == 0 &&
           PyObject_CallMethod(gc, "freeze", NULL);
}
