#include "guest/observer/watch.h"

#include "base/text.h"
#include "guest/cpython/stops.h"
#include "guest/cpython/value_stack.h"
#include "guest/observer/call_stack.h"
#include "guest/observer/call_text.h"
#include "guest/observer/dangers.h"
#include "guest/observer/escaped_exceptions.h"
#include "guest/observer/observer.h"
#include "guest/observer/steps.h"
#include "guest/observer/watched_code.h"
#include "protocol/notice.h"

/* What describing a call costs, in instructions. */
#define CALL_COST 10

static bool begun;
static bool tracing;
static bool cut_short;
static long budget;
/* An import statement is under way, and has been reported as such. */
static bool in_import_statement;

bool watch_is_on(void)
{
    return begun;
}

void watch_give_up(const char *why)
{
    if (!begun || cut_short)
        return;
    cut_short = true;
    stops_listen(STOP_INSTRUCTION, NULL);
    stops_listen(STOP_RETURN, NULL);
    struct phrase text = {0};
    phrase_add(&text, "the snippet's code is not watched from here on: %s", why);
    steps_send(TRACE_LIMIT, text.text);
}

static void spend(long cost)
{
    if ((budget -= cost) < 0)
        watch_give_up("it has run for too long");
}

static void report_call(const struct pending_call *call)
{
    struct phrase text = {0};
    if (!phrase_add_callee(&text, call))
        return;
    if (steps_wants_detail(TRACE_CALL, &text)) {
        phrase_add_arguments(&text, call);
        steps_send(TRACE_CALL, text.text);
    }
    spend(CALL_COST);
}

static void report_import(const struct value_stack *stack)
{
    struct phrase text = {0};
    in_import_statement = true;
    phrase_add_import(&text, value_stack_imported(stack), value_stack_peek(stack, 0));
    steps_send_counted(TRACE_IMPORT, text.text);
}

/* Each value is on top of the stack at some time, or just below it. */
static void on_instruction(PyFrameObject *frame, PyObject *unused)
{
    (void)unused;
    const struct stack_guide *guide = watched_code_find(frame_code(frame));
    struct value_stack stack;
    struct pending_call call;
    in_import_statement = false;
    if (guide && frame_is_snippets(frame) && value_stack_open(&stack, frame, guide)) {
        dangers_check(value_stack_peek(&stack, 1));
        dangers_check(value_stack_peek(&stack, 0));
        if (tracing && stack.operation == OP_IMPORT_NAME)
            report_import(&stack);
        else if (tracing && value_stack_call(&stack, &call))
            report_call(&call);
    }
    PyErr_Clear();
    spend(1);
}

static void pay_toll(PyFrameObject *frame, PyObject *unused)
{
    (void)frame;
    (void)unused;
    in_import_statement = false;
    spend(1);
}

void watch_begin(const struct policy *policy, const struct run_input *input)
{
    if (!input->watch.budget)
        return;
    tracing = input->watch.trace;
    budget = input->watch.budget;
    dangers_prepare(policy);
    stops_listen(STOP_TOLL, pay_toll);
    PyErr_Clear();
    begun = true;
}

void watch_add_code(PyCodeObject *code, bool with_inner)
{
    if (!begun || cut_short)
        return;
    if (!stops_listen(STOP_INSTRUCTION, on_instruction))
        watch_give_up("the target has a trace function");
    else if (!watched_code_add(code, with_inner))
        watch_give_up("it has too many functions");
    PyErr_Clear();
}

void watch_value(PyObject *value, bool is_called)
{
    dangers_check(value);
    /* The arguments are not known yet. */
    if (tracing && is_called && PyCallable_Check(value))
        report_call(&(struct pending_call){.callee = value, .packed_keywords = Py_None});
    spend(1);
}

static bool starts_with_any(const char *event, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_starts_with(event, prefixes[i]))
            return true;
    return false;
}

static bool is_librarys_affair(const char *event)
{
    static const char *const always[] = {"object.", "sys._getframe", "compile",  "exec",
                                         "code.",   "function.",     "marshal.", "array.",
                                         "cpython", "sys.unraisable"};
    static const char *const but_in_imports[] = {"subprocess.", "os.system",      "os.exec",
                                                 "os.fork",     "os.posix_spawn", "socket."};
    return starts_with_any(event, always, ARRAY_LEN(always)) || !call_stack_line() ||
           (call_stack_importer() &&
            !starts_with_any(event, but_in_imports, ARRAY_LEN(but_in_imports)));
}

static void report_audit(const char *event, PyObject *args)
{
    struct phrase text = {0};
    if (strcmp(event, "import") == 0) {
        phrase_add_import(&text, PyTuple_GetItem(args, 0), NULL);
        if (!in_import_statement)
            steps_send_counted(TRACE_IMPORT, text.text);
        return;
    }
    phrase_add(&text, "%s", event);
    if (steps_wants_detail(TRACE_AUDIT, &text)) {
        phrase_add_arguments(&text, &(struct pending_call){.packed = args});
        steps_send(TRACE_AUDIT, text.text);
    }
}

void watch_hear(const char *event, PyObject *args)
{
    if (!begun)
        return;
    PyFrameObject *frame = PyEval_GetFrame();
    bool from_snippet = frame && watched_code_find(frame_code(frame)) && frame_is_snippets(frame);
    if (tracing && !observer_map.preamble_at_work && (from_snippet || !is_librarys_affair(event)))
        report_audit(event, args);
    if (!stops_survive(event))
        watch_give_up("it has set a trace function");
}

void watch_look_over(PyObject *globals)
{
    PyObject *name;
    PyObject *value;
    for (Py_ssize_t at = 0; cut_short && PyDict_Next(globals, &at, &name, &value);)
        if (!text_starts_with(cpython_text(name), "__"))
            dangers_check(value);
}

void watch_end(void)
{
    if (tracing)
        steps_flush();
    if (begun && escaped_exception_line())
        notice_send(NOTICE_TRACEBACK, &(struct event){.line = escaped_exception_line()}, NULL);
}
