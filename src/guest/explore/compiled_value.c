#include "guest/explore/compiled_value.h"

#include "guest/cpython/stops.h"
#include "guest/explore/explore_answer.h"
#include "guest/explore/hush.h"
#include "guest/explore/last_expression.h"
#include "guest/explore/names_in_reach.h"
#include "guest/observer/call_stack.h"
#include "guest/observer/guard_ops.h"
#include "guest/observer/observer.h"
#include "guest/observer/watched_code.h"

#define INTRINSIC_PRINT 1

static const char *snippet;
static bool has_found_lines;
static bool is_spoiled;
static unsigned long refusals_before;

/* The newest code that has the snippet in it, or may have been made from it. */
static struct execution {
    PyCodeObject *code;
    struct snippet_lines lines;
    bool has_ended;
    const void *record; /* of the frame that last ran a line of the snippet's */
    PyObject *dropped;  /* what the latest statement threw away or stored */
    int dropped_line;
    PyObject *printed; /* what the latest call of print, or the interactive prompt, showed */
    bool was_prompted;
} current;

static void keep(PyObject **place, PyObject *value)
{
    PyObject *old = *place;
    *place = Py_XNewRef(value);
    Py_XDECREF(old);
}

static bool has_name(const PyCodeObject *code, const char *name)
{
    PyObject *names = code_names(code);
    for (Py_ssize_t i = 0; i < Py_SIZE(names); i++)
        if (strcmp(cpython_text(PyTuple_GetItem(names, i)), name) == 0)
            return true;
    return false;
}

static bool has_names_of(const PyCodeObject *code, const PyCodeObject *part)
{
    PyObject *names = code_names(part);
    for (Py_ssize_t i = 0; i < Py_SIZE(names); i++)
        if (!has_name(code, cpython_text(PyTuple_GetItem(names, i))))
            return false;
    return true;
}

static bool is_constant(const PyCodeObject *code)
{
    PyObject *constants = code_constants(code);
    for (Py_ssize_t i = 0; i < Py_SIZE(constants); i++)
        if (PyCode_Check(PyTuple_GetItem(constants, i)))
            return false;
    return Py_SIZE(code_names(code)) == 0;
}

/* The compiler leaves out a statement that is a constant. */
static PyObject *constant_value(PyCodeObject *code)
{
    PyObject *globals = PyDict_New();
    PyObject *value = globals ? PyEval_EvalCode((PyObject *)code, globals, globals) : NULL;
    Py_XDECREF(globals);
    return value;
}

/* It is kept for good. NULL if there is none. */
static PyObject *find_value(PyObject *returned)
{
    if (returned != Py_None && current.lines.count && !current.lines.is_wrapped)
        return Py_NewRef(returned);
    struct last_expression last =
        last_expression_of(snippet, current.lines.first + current.lines.shift);
    /* Code that lacks the snippet's lines may be the target's own, or made from a text that the
     * target has decoded. */
    if (!last.is_python)
        return returned == Py_None ? NULL : Py_NewRef(returned);
    if (!last.code || (!current.lines.count && !has_names_of(current.code, last.code)))
        return NULL;
    if (returned != Py_None)
        return Py_NewRef(returned);
    if (current.printed && (current.was_prompted || !has_name(last.code, "print")))
        return Py_NewRef(current.printed);
    if (is_constant(last.code))
        return current.lines.count ? constant_value(last.code) : NULL;
    if (!current.dropped)
        return Py_NewRef(Py_None);
    return !current.lines.count || current.dropped_line >= last.line ? Py_NewRef(current.dropped)
                                                                     : NULL;
}

static bool has_last_line(struct snippet_lines lines)
{
    return !lines.count || (long)lines.first + lines.shift + lines.count > last_line_of(snippet);
}

static void on_end(PyFrameObject *frame, PyObject *returned)
{
    current.has_ended = true;
    is_spoiled |= guard_ops.refusals() != refusals_before;
    if (is_spoiled || !has_last_line(current.lines))
        return;
    hush_set(true);
    guard_ops.pause(true);
    PyObject *value = find_value(returned ? returned : Py_None);
    PyErr_Clear();
    PyObject *names = answer_needs_names() ? names_of_frame(frame) : NULL;
    guard_ops.pause(false);
    if (value || names)
        answer_search(value, names, current.code);
    hush_set(false);
}

static PyObject *argument_of_print(const struct pending_call *call)
{
    const PyMethodDef *callee = native_function_of(call->callee).definition;
    return callee && call->count == 1 && strcmp(callee->ml_name, "print") == 0 ? call->arguments[0]
                                                                               : NULL;
}

static void note_instruction(const struct value_stack *stack, int line)
{
    struct pending_call call;
    enum operation operation = stack->operation;
    if (operation == OP_POP_TOP || operation == OP_STORE) {
        keep(&current.dropped, value_stack_peek(stack, 0));
        current.dropped_line = line;
    } else if (operation == OP_PRINT_EXPR ||
               (operation == OP_CALL_INTRINSIC && stack->argument == INTRINSIC_PRINT)) {
        keep(&current.printed, value_stack_peek(stack, 0));
        current.was_prompted = true;
    } else if (value_stack_call(stack, &call)) {
        keep(&current.printed, argument_of_print(&call));
    } else if (operation == OP_OTHER && stack->depth > 0) {
        keep(&current.printed, NULL);
    }
}

/* A target may have put the snippet into a function, but the snippet's own do not count. */
static bool is_followed(PyCodeObject *code)
{
    return code == current.code ||
           (current.lines.is_wrapped && code_filename(code) == code_filename(current.code) &&
            FIELD_AT(int, code, cpython->code.first_line) < current.lines.first);
}

static void on_instruction(PyFrameObject *frame, PyObject *unused)
{
    (void)unused;
    const struct stack_guide *guide = watched_code_find(frame_code(frame));
    struct value_stack stack;
    if (!guide || current.has_ended || !is_followed(frame_code(frame)) ||
        !value_stack_open(&stack, frame, guide))
        return;
    int line = record_snippet_line(frame_record(frame), stack.offset);
    bool is_snippets = line > 0 || !current.lines.is_wrapped;
    if (is_snippets)
        current.record = frame_record(frame);
    if (stack.operation != OP_RETURN_VALUE && stack.operation != OP_RETURN_CONST) {
        if (is_snippets)
            note_instruction(&stack, line);
    } else if (current.record == frame_record(frame)) {
        on_end(frame, !is_snippets ? NULL
                      : stack.operation == OP_RETURN_VALUE
                          ? value_stack_peek(&stack, 0)
                          : PyTuple_GetItem(code_constants(stack.code), stack.argument));
    }
    PyErr_Clear();
}

void compiled_value_prepare(const char *source)
{
    snippet = source;
}

void compiled_value_follow(PyCodeObject *code)
{
    const struct text_mark *mark = map_find_text(&observer_map, (uint64_t)code_filename(code));
    struct snippet_lines lines = mark ? mark->lines : (struct snippet_lines){0};
    if (hush_is_on() || (has_found_lines && !lines.count))
        return;
    /* A target that takes a line at a time goes on after one has raised. */
    is_spoiled |= current.code && !current.has_ended && !has_last_line(current.lines);
    has_found_lines |= lines.count > 0;
    refusals_before = guard_ops.refusals();
    current = (struct execution){.code = code, .lines = lines};
    if (stops_listen(STOP_INSTRUCTION, on_instruction) && watched_code_add(code, lines.is_wrapped))
        answer_nothing(true);
    PyErr_Clear();
}

void compiled_value_spoil(void)
{
    is_spoiled |= current.code && !current.has_ended;
}
