#include "guest/inquiry/inside_target.h"

#include <opcode.h>

#include "base/digest.h"
#include "guest/call_stack.h"
#include "guest/inquiry/members_answer.h"
#include "guest/program.h"
#include "guest/target/target_source.h"
#include "guest/watch/instructions.h"
#include "guest/watch/value_stack.h"
#include "protocol/notice.h"

#ifndef RETURN_CONST
#define RETURN_CONST (-1)
#endif

static const struct run_input *asked;
static struct members_question question;
static struct namespace seen;
/* What the newest of that code returned, and what its last statement threw away. */
static PyObject *returned;
static PyObject *discarded;
static uint64_t compiled; /* a digest of every text that has been compiled */

static _Noreturn void answer_with(json_t *answer, bool plain)
{
    json_object_set_new(answer, "plain", json_boolean(plain));
    notice_send(NOTICE_ANSWER, NULL, json_dumps(answer, JSON_COMPACT));
    _exit(0);
}

static void on_instruction(PyFrameObject *frame, const struct own_code *own)
{
    struct value_stack stack;
    if (!own)
        return;
    if (!seen.globals)
        seen = (struct namespace){PyFrame_GetGlobals(frame), PyFrame_GetLocals(frame)};
    if (asked->mode == MODE_MEMBERS) {
        instructions_stop();
        answer_with(members_answer(&question, NULL, seen), false);
    }
    if (!value_stack_open(&stack, frame, own))
        return;
    if (stack.opcode == RETURN_VALUE)
        Py_XSETREF(returned, Py_XNewRef(value_stack_peek(&stack, 0)));
    else if (stack.opcode != LOAD_CONST && stack.opcode != RETURN_CONST)
        Py_XSETREF(discarded,
                   stack.opcode == POP_TOP ? Py_XNewRef(value_stack_peek(&stack, 0)) : NULL);
    PyErr_Clear();
}

static bool is_within_own_code(PyFrameObject *frame)
{
    while (frame && !own_code_find(frame_code(frame)))
        frame = frame_caller(frame);
    return frame;
}

static int hear(const char *event, PyObject *args, void *unused)
{
    (void)unused;
    PyObject *text = strcmp(event, "compile") == 0 ? PyTuple_GET_ITEM(args, 0) : NULL;
    if (text && PyBytes_Check(text))
        compiled = digest_bytes(compiled, PyBytes_AS_STRING(text), (size_t)PyBytes_GET_SIZE(text));
    PyFrameObject *frame = strcmp(event, "exec") == 0 ? PyEval_GetFrame() : NULL;
    PyObject *code = frame ? PyTuple_GET_ITEM(args, 0) : NULL;
    if (code && PyCode_Check(code) && !is_within_own_code(frame) &&
        target_source_is_from_text((PyCodeObject *)code, frame_code(frame))) {
        Py_CLEAR(returned);
        own_code_add((PyCodeObject *)code, false, instructions_watch);
        PyErr_Clear();
    }
    return 0;
}

const char *inside_target_snippet(const struct run_input *input)
{
    return input->mode == MODE_MEMBERS ? input->harmless : input->source;
}

void inside_target_begin(const struct run_input *input)
{
    if (input->mode == MODE_MEMBERS)
        question = members_prepare(input);
    asked = input;
    if (PySys_AddAuditHook(hear, NULL) == 0)
        instructions_start(on_instruction);
    PyErr_Clear();
}

static json_t *find_value(struct namespace names, bool plain)
{
    if (returned && returned != Py_None)
        return inquiry_value(returned);
    PyObject *tree = target_source_compile_text(asked->source, SNIPPET_FILENAME, PyCF_ONLY_AST);
    PyObject *last = inquiry_take_last_expression(tree);
    if (!last)
        return inquiry_value(Py_None);
    if (plain)
        return inquiry_evaluate(tree, last, names);
    /* The compiler leaves out a statement that is a constant. */
    bool is_constant = PyTuple_GET_SIZE(((PyCodeObject *)last)->co_names) == 0;
    return inquiry_value(is_constant ? inquiry_execute(last, names)
                         : discarded ? discarded
                                     : Py_None);
}

/* How much of its input a script has taken in. */
static json_t *describe_intake(void)
{
    PyObject *input = PySys_GetObject("__stdin__");
    PyObject *rest = input ? PyObject_CallMethod(input, "read", NULL) : NULL;
    Py_ssize_t unread = rest ? PyObject_Length(rest) : 0;
    PyErr_Clear();
    Py_XDECREF(rest);
    return json_pack("{sI sI}", "unread", (json_int_t)unread, "compiled",
                     seen.globals ? (json_int_t)(compiled >> 1) : 0);
}

static _Noreturn void conclude(bool ended_well, bool has_target)
{
    PyErr_Clear();
    instructions_stop();
    if (asked->mode == MODE_VALUE && strcmp(asked->question, QUESTION_INTAKE) == 0)
        answer_with(describe_intake(), false);
    bool plain = !seen.globals;
    PyObject *globals = plain ? program_globals(NULL) : NULL;
    struct namespace names = plain ? (struct namespace){globals, globals} : seen;
    if (!names.globals || (asked->mode == MODE_VALUE && !ended_well))
        answer_with(inquiry_value(NULL), false);
    answer_with(asked->mode == MODE_VALUE ? find_value(names, plain)
                                          : members_answer(&question, NULL, names),
                plain && has_target);
}

void inside_target_end(bool ended_well)
{
    if (asked)
        conclude(ended_well, true);
}

void inside_target_leave_out(const struct run_input *input)
{
    inside_target_begin(input);
    conclude(true, false);
}
