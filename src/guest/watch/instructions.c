#define Py_BUILD_CORE_MODULE
#include "guest/watch/instructions.h"

#include "guest/call_stack.h"
#include "guest/preamble/preamble.h"

static instruction_fn *listener;

#if PY_VERSION_HEX >= 0x030c0000

/* sys.monitoring leaves the libraries' code alone. No well-known tool has this number. */
#define TOOL 4
#define EVENT_INSTRUCTION (1 << 6)

static PyObject *monitoring;

static PyObject *on_event(PyObject *unused, PyObject *const *args, Py_ssize_t count)
{
    (void)unused;
    PyFrameObject *frame = PyEval_GetFrame();
    if (listener && frame && count > 0 && args[0] == (PyObject *)frame_code(frame))
        listener(frame, own_code_find(frame_code(frame)));
    Py_RETURN_NONE;
}

static bool succeeded(PyObject *result)
{
    Py_XDECREF(result);
    PyErr_Clear();
    return result != NULL;
}

bool instructions_start(instruction_fn *on_instruction)
{
    static PyMethodDef method = {"watch", (PyCFunction)(void (*)(void))on_event, METH_FASTCALL,
                                 NULL};
    listener = on_instruction;
    monitoring = Py_XNewRef(PySys_GetObject("monitoring"));
    preamble_pause(true);
    bool ok = monitoring &&
              succeeded(PyObject_CallMethod(monitoring, "use_tool_id", "is", TOOL, "gauntlet")) &&
              succeeded(PyObject_CallMethod(monitoring, "register_callback", "iiN", TOOL,
                                            EVENT_INSTRUCTION, PyCFunction_New(&method, NULL)));
    preamble_pause(false);
    return ok;
}

void instructions_watch(PyCodeObject *code)
{
    succeeded(PyObject_CallMethod(monitoring, "set_local_events", "iOi", TOOL, code,
                                  listener ? EVENT_INSTRUCTION : 0));
}

void instructions_stop(void)
{
    listener = NULL;
    own_code_each(instructions_watch);
}

bool instructions_hear(const char *event)
{
    (void)event;
    return false;
}

bool instructions_are_displaced_by(const char *event)
{
    (void)event;
    return false;
}

#else

#include <internal/pycore_frame.h>

/* Python 3.11 has only a trace function for each thread, which every frame is reported to. */
static bool setting;
static bool thread_is_coming;

static int on_event(PyObject *unused, PyFrameObject *frame, int what, PyObject *argument);

static bool set_in_all_threads(Py_tracefunc from, Py_tracefunc to)
{
    bool ok = true;
    setting = true;
    preamble_pause(true);
    for (PyThreadState *thread = PyInterpreterState_ThreadHead(PyInterpreterState_Get()); thread;
         thread = PyThreadState_Next(thread))
        if (thread->c_tracefunc == from)
            ok &= _PyEval_SetTrace(thread, to, NULL) == 0;
    preamble_pause(false);
    setting = false;
    PyErr_Clear();
    return ok;
}

static int on_event(PyObject *unused, PyFrameObject *frame, int what, PyObject *argument)
{
    (void)unused;
    (void)argument;
    if (thread_is_coming && listener)
        set_in_all_threads(NULL, on_event);
    thread_is_coming = false;
    if (!listener || (what != PyTrace_CALL && what != PyTrace_OPCODE))
        return 0;
    const struct own_code *own = own_code_find(frame_code(frame));
    if (what == PyTrace_CALL) {
        frame->f_trace_lines = false;
        frame->f_trace_opcodes = (char)(own != NULL);
    }
    listener(frame, what == PyTrace_OPCODE ? own : NULL);
    return 0;
}

bool instructions_start(instruction_fn *on_instruction)
{
    listener = on_instruction;
    return set_in_all_threads(NULL, on_event);
}

void instructions_watch(PyCodeObject *code)
{
    (void)code;
}

void instructions_stop(void)
{
    listener = NULL;
    set_in_all_threads(on_event, NULL);
}

/* The new thread's state exists by the next stop, and the thread has not yet had the GIL. */
bool instructions_hear(const char *event)
{
    thread_is_coming |= strcmp(event, "_thread.start_new_thread") == 0;
    return setting;
}

bool instructions_are_displaced_by(const char *event)
{
    return strcmp(event, "sys.settrace") == 0;
}

#endif
