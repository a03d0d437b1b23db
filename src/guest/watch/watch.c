#include "guest/watch/watch.h"

#include <opcode.h>

#include "base/text.h"
#include "guest/call_stack.h"
#include "guest/preamble/guard.h"
#include "guest/watch/call_text.h"
#include "guest/watch/dangers.h"
#include "guest/watch/instructions.h"
#include "guest/watch/steps.h"
#include "guest/watch/value_stack.h"

/* What describing a call costs, in instructions. */
#define CALL_COST 10

static bool begun;
static bool tracing;
static bool cut_short;
static long budget;
/* An import statement is under way, and has been reported as such. */
static bool in_import_statement;

static void give_up(const char *why)
{
    if (cut_short)
        return;
    cut_short = true;
    instructions_stop();
    steps_send(TRACE_LIMIT, why);
}

static void spend(long cost)
{
    if ((budget -= cost) < 0)
        give_up("the snippet's code is not watched from here on: it has run for too long");
}

static void report_call(const struct value_stack *stack)
{
    struct pending_call call;
    struct phrase text = {0};
    if (!value_stack_call(stack, &call) || !phrase_add_callee(&text, &call))
        return;
    if (steps_wants_detail(TRACE_CALL, &text)) {
        phrase_add_arguments(&text, &call);
        steps_send(TRACE_CALL, text.text);
    }
    spend(CALL_COST);
}

static void report_import(const struct value_stack *stack)
{
    struct phrase text = {0};
    in_import_statement = true;
    phrase_add_import(&text, PyTuple_GetItem(stack->code->co_names, stack->argument),
                      value_stack_peek(stack, 0));
    steps_send_counted(TRACE_IMPORT, text.text);
}

/* Each value is on top of the stack at some time, or just below it. */
static void on_instruction(PyFrameObject *frame, const struct own_code *own)
{
    struct value_stack stack;
    in_import_statement = false;
    if (own && value_stack_open(&stack, frame, own)) {
        dangers_check(value_stack_peek(&stack, 1));
        dangers_check(value_stack_peek(&stack, 0));
        if (tracing && stack.opcode == IMPORT_NAME)
            report_import(&stack);
        else if (tracing)
            report_call(&stack);
    }
    PyErr_Clear();
    spend(1);
}

static void adopt(PyObject *code, bool with_inner)
{
    if (!cut_short && !own_code_add((PyCodeObject *)code, with_inner, instructions_watch))
        give_up("the snippet's code is not watched from here on: it has too many functions");
}

void watch_begin(const struct policy *policy, PyObject *code, const struct run_input *input)
{
    if (!input->watch_budget)
        return;
    tracing = input->trace;
    budget = input->watch_budget;
    dangers_prepare(policy);
    if (!instructions_start(on_instruction))
        give_up("the snippet's code cannot be watched");
    adopt(code, true);
    PyErr_Clear();
    begun = true;
}

/* Code that is not installed is the snippet's, but for the functions that a library makes from its
 * own templates, as dataclasses does. */
static void adopt_code_in(const char *event, PyObject *args, bool from_snippet)
{
    bool runs_it = strcmp(event, "exec") == 0;
    bool makes_it = strcmp(event, "function.__new__") == 0 || !strcmp(event, "object.__setattr__");
    for (Py_ssize_t i = 0; (runs_it || (makes_it && from_snippet)) && i < Py_SIZE(args); i++) {
        PyObject *code = PyTuple_GET_ITEM(args, i);
        if (!PyCode_Check(code) || (!from_snippet && code_is_installed((PyCodeObject *)code)))
            continue;
        bool is_file = guard_text(((PyCodeObject *)code)->co_filename)[0] == '/';
        if (from_snippet || is_file || !call_stack_importer())
            adopt(code, from_snippet || is_file);
    }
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
    if (!begun || strcmp(event, "builtins.id") == 0 || instructions_hear(event))
        return;
    PyFrameObject *frame = PyEval_GetFrame();
    bool from_snippet = frame && own_code_find(frame_code(frame));
    adopt_code_in(event, args, from_snippet);
    if (tracing && !guard.at_own_work && (from_snippet || !is_librarys_affair(event)))
        report_audit(event, args);
    if (instructions_are_displaced_by(event))
        give_up("the snippet's code is not watched from here on: it has set a trace function");
    PyErr_Clear();
}

void watch_look_over(PyObject *globals)
{
    PyObject *name;
    PyObject *value;
    for (Py_ssize_t at = 0; cut_short && PyDict_Next(globals, &at, &name, &value);)
        if (!text_starts_with(guard_text(name), "__"))
            dangers_check(value);
}

void watch_end(void)
{
    if (tracing)
        steps_flush();
}
