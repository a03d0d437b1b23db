/* sys.monitoring leaves alone the code in which no stop is asked for. */
#include "guest/cpython/stop_sources.h"

#include "base/alloc.h"

/* No well-known tool has this number. */
#define TOOL 4

static const char *const event_names[] = {[STOP_INSTRUCTION] = "INSTRUCTION",
                                          [STOP_LINE] = "LINE",
                                          [STOP_RETURN] = "PY_RETURN",
                                          [STOP_RAISE] = "RAISE"};
static long events[STOP_COUNT];
static long everywhere; /* the events that are asked for in all code */
static bool has_tool;
/* Kept apart from their module, which a snippet or a jail can change. */
static PyObject *disable, *use_tool_id, *set_events, *set_local_events;

static PyObject *on_event(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    enum stop kind = (enum stop)PyLong_AsLong(self);
    PyFrameObject *frame = PyEval_GetFrame();
    PyObject *value = count > 2 ? args[2] : NULL;
    if (kind == STOP_INSTRUCTION && count > 0)
        kind = stop_of_instructions((PyCodeObject *)args[0]);
    if (!stop_listeners[kind])
        return Py_NewRef(kind == STOP_RETURN || kind == STOP_RAISE ? Py_None : disable);
    if (frame && count > 0 && args[0] == (PyObject *)frame_code(frame))
        stop_listeners[kind](frame, value);
    return Py_NewRef(Py_None);
}

static bool succeeded(PyObject *result)
{
    Py_XDECREF(result);
    PyErr_Clear();
    return result != NULL;
}

/* Only this raises an audit event, so it is done before there is any other hook. */
static bool prepare(void)
{
    static PyMethodDef method = {"watch", (PyCFunction)(void (*)(void))on_event, METH_FASTCALL,
                                 NULL};
    PyObject *monitoring = PySys_GetObject("monitoring");
    PyObject *numbers = PyObject_GetAttrString(monitoring, "events");
    bool ok = numbers && (disable = PyObject_GetAttrString(monitoring, "DISABLE")) &&
              (use_tool_id = PyObject_GetAttrString(monitoring, "use_tool_id")) &&
              (set_events = PyObject_GetAttrString(monitoring, "set_events")) &&
              (set_local_events = PyObject_GetAttrString(monitoring, "set_local_events"));
    for (size_t kind = 0; ok && kind < ARRAY_LEN(event_names); kind++) {
        PyObject *number = PyObject_GetAttrString(numbers, event_names[kind]);
        events[kind] = number ? PyLong_AsLong(number) : 0;
        ok = number && PyObject_CallMethod(monitoring, "register_callback", "iNN", TOOL, number,
                                           PyCFunction_New(&method, PyLong_FromSize_t(kind)));
    }
    events[STOP_DETAIL] = events[STOP_INSTRUCTION] | events[STOP_LINE];
    Py_XDECREF(numbers);
    return ok;
}

static void ask_everywhere(long wanted)
{
    if (wanted != everywhere)
        succeeded(PyObject_CallFunction(set_events, "il", TOOL, everywhere = wanted));
}

static bool listen_for(enum stop kind)
{
    if (!stop_listeners[kind])
        ask_everywhere(everywhere & ~events[kind]);
    else if (!has_tool)
        has_tool = succeeded(PyObject_CallFunction(use_tool_id, "is", TOOL, "gauntlet"));
    return has_tool;
}

static void place(enum stop kind, PyCodeObject *code)
{
    if (has_tool && code)
        succeeded(PyObject_CallFunction(set_local_events, "iOl", TOOL, code, events[kind]));
    else if (has_tool)
        ask_everywhere(everywhere | events[kind]);
}

static bool survive(const char *event)
{
    (void)event;
    return true;
}

const struct stop_source stops_by_monitoring = {prepare, listen_for, place, survive};
