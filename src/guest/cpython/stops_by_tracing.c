/* Python 3.10 and 3.11 have only a trace function for each thread, which every frame is reported
 * to. The calls that set one raise an audit event, so it is put in its place directly. */
#include "guest/cpython/stop_sources.h"

enum { TRACE_OF_CALL, TRACE_OF_EXCEPTION, TRACE_OF_LINE, TRACE_OF_RETURN, TRACE_OF_OPCODE = 7 };
/* Offsets in a thread's state and in a frame object, for 3.10; and for 3.11. */
static const struct {
    int in_trace_function, c_frame, profile_function, trace_function, wants_lines, wants_opcodes;
} offsets[] = {{44, 48, 56, 64, 84, 85}, {44, 56, 64, 72, 44, 45}};
#define OFFSET(field) (offsets[cpython->minor - 10].field)

#define SLOTS 16384

typedef int trace_fn(PyObject *unused, PyFrameObject *frame, int what, PyObject *argument);

/* The code that is to stop before each instruction, by a hash that several may share. */
static bool is_stepped[SLOTS];
static PyCFunction start_thread_as_usual;
static trace_fn on_event;

static size_t slot_of(const PyCodeObject *code)
{
    return (uintptr_t)code / sizeof(PyObject) % SLOTS;
}

static bool is_wanted(void)
{
    for (enum stop kind = 0; kind < STOP_TOLL; kind++)
        if (stop_listeners[kind])
            return true;
    return false;
}

/* False if the thread has another. */
static bool set_in_thread(PyThreadState *thread, trace_fn *ours)
{
    trace_fn **function = &FIELD_AT(trace_fn *, thread, OFFSET(trace_function));
    if (*function && *function != on_event)
        return false;
    *function = ours;
    /* The end of a trace function works this out by itself. */
    if (!FIELD_AT(int, thread, OFFSET(in_trace_function))) {
        bool traces = ours || FIELD_AT(void *, thread, OFFSET(profile_function));
        *FIELD_AT(uint8_t *, thread, OFFSET(c_frame)) = traces ? UINT8_MAX : 0;
    }
    return true;
}

static bool listen_for(enum stop kind)
{
    (void)kind;
    bool ok = true;
    for (PyThreadState *thread = PyInterpreterState_ThreadHead(PyInterpreterState_Get()); thread;
         thread = PyThreadState_Next(thread))
        ok &= set_in_thread(thread, is_wanted() ? on_event : NULL);
    return ok;
}

static int on_event(PyObject *unused, PyFrameObject *frame, int what, PyObject *argument)
{
    (void)unused;
    enum stop kind = what == TRACE_OF_OPCODE      ? stop_of_instructions(frame_code(frame))
                     : what == TRACE_OF_LINE      ? STOP_LINE
                     : what == TRACE_OF_RETURN    ? STOP_RETURN
                     : what == TRACE_OF_EXCEPTION ? STOP_RAISE
                                                  : STOP_TOLL;
    if (what == TRACE_OF_CALL) {
        FIELD_AT(bool, frame, OFFSET(wants_lines)) = stop_listeners[STOP_LINE];
        FIELD_AT(bool, frame, OFFSET(wants_opcodes)) = is_stepped[slot_of(frame_code(frame))];
    }
    if (stop_listeners[kind])
        stop_listeners[kind](frame, kind == STOP_RAISE ? PyTuple_GetItem(argument, 1) : argument);
    return 0;
}

/* No audit event tells of a new thread. Its state exists once this returns, and it has not yet had
 * the GIL. */
static PyObject *start_thread(PyObject *self, PyObject *args)
{
    PyObject *id = start_thread_as_usual(self, args);
    if (is_wanted())
        listen_for(STOP_TOLL);
    return id;
}

static bool prepare(void)
{
    start_thread_as_usual = (PyCFunction)native_function_divert(
        "_thread", "start_new_thread", METH_VARARGS, (any_fn *)start_thread);
    if (start_thread_as_usual)
        native_function_divert("_thread", "start_new", METH_VARARGS, (any_fn *)start_thread);
    return true;
}

static void place(enum stop kind, PyCodeObject *code)
{
    if (kind == STOP_INSTRUCTION || kind == STOP_DETAIL)
        is_stepped[slot_of(code)] = true;
}

static bool survive(const char *event)
{
    return strcmp(event, "sys.settrace") != 0;
}

const struct stop_source stops_by_tracing = {prepare, listen_for, place, survive};
