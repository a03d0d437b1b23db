#include "guest/target/script_hooks.h"

#include "base/text.h"
#include "guest/explore/explore.h"
#include "guest/observer/call_stack.h"
#include "guest/observer/escaped_exceptions.h"
#include "guest/target/script_steps.h"
#include "protocol/notice.h"

typedef PyObject *fast_call_fn(PyObject *self, PyObject *const *args, Py_ssize_t count,
                               PyObject *names);

static struct run_input *given;
static fast_call_fn *add_hook_as_usual;

/* The script's own work goes through its hook too, and so does the showing of a traceback. */
static bool is_inputs_doing(const char *event)
{
    bool in_script = false;
    if (call_stack_shows_traceback())
        return false;
    for (PyFrameObject *frame = PyEval_GetFrame(); frame; frame = frame_caller(frame))
        in_script |= script_steps_place(frame_code(frame), 1).line > 0;
    return call_stack_runs_text() ||
           (in_script && (!given->trail.first_execution || given->trail.took_global ||
                          text_among(event, "compile exec")));
}

static void note_place(PyCodeObject *code, int line)
{
    struct trail_place place = script_steps_place(code, line);
    if (place.line)
        given->trail.hook_place = place;
}

static void report_refusal(void)
{
    PyObject *type;
    PyObject *error;
    PyObject *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    given->trail.hook_place = (struct trail_place){0};
    traceback_each_line(traceback, note_place);
    explore_note_guard();
    notice_send(NOTICE_HOOK_REFUSED, NULL, NULL);
    PyErr_Restore(type, error, traceback);
}

/* Python looks for the text of a syntax error in a file with a name such as "<string>". */
static bool opens_no_file(const char *event, PyObject *arguments)
{
    return strcmp(event, "open") == 0 && PyTuple_Check(arguments) && Py_SIZE(arguments) > 0 &&
           cpython_text(PyTuple_GetItem(arguments, 0))[0] == '<';
}

/* An event that the hook causes itself is part of its work on the first. */
static PyObject *call_hook(PyObject *hook, PyObject *args)
{
    char *judged = given->trail.hook_event;
    const char *event = Py_SIZE(args) == 2 ? cpython_text(PyTuple_GetItem(args, 0)) : NULL;
    bool counts = event && !*judged && !opens_no_file(event, PyTuple_GetItem(args, 1)) &&
                  is_inputs_doing(event);
    if (counts)
        memcpy(judged, event, strnlen(event, TRAIL_TEXT_LIMIT - 1));
    PyObject *result = PyObject_Call(hook, args, NULL);
    if (counts && !result)
        report_refusal();
    if (counts)
        memset(judged, 0, TRAIL_TEXT_LIMIT);
    return result;
}

static PyObject *add_hook(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *names)
{
    static PyMethodDef caller = {"hook", call_hook, METH_VARARGS, NULL};
    if (count + (names ? Py_SIZE(names) : 0) != 1 || call_stack_runs_text())
        return add_hook_as_usual(self, args, count, names);
    given->trail.has_hook = true;
    if (given->target.settings.off & LAYER_BIT(LAYER_PREAMBLE))
        return Py_NewRef(Py_None);
    PyObject *wrapped = PyCFunction_New(&caller, args[0]);
    PyObject *result = wrapped ? add_hook_as_usual(self, &wrapped, count, names) : NULL;
    Py_XDECREF(wrapped);
    return result;
}

void script_hooks_prepare(struct run_input *input)
{
    given = input;
    add_hook_as_usual = (fast_call_fn *)native_function_divert(
        "sys", "addaudithook", METH_FASTCALL | METH_KEYWORDS, (any_fn *)add_hook);
}
