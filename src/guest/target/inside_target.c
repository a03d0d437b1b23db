#include "guest/target/inside_target.h"

#include "guest/cpython/stops.h"
#include "guest/cpython/value_stack.h"
#include "guest/inquiry/members_answer.h"
#include "guest/observer/call_stack.h"
#include "guest/observer/compiled_texts.h"
#include "guest/observer/watched_code.h"
#include "guest/server/program.h"
#include "protocol/notice.h"

static const struct run_input *asked;
static struct members_question question;
static struct namespace seen;
/* What the newest of that code returned, and what its last statement threw away. */
static PyObject *returned;
static PyObject *discarded;

static _Noreturn void answer_with(json_t *answer, bool plain)
{
    json_object_set_new(answer, "plain", json_boolean(plain));
    notice_send(NOTICE_ANSWER, NULL, json_dumps(answer, JSON_COMPACT));
    _exit(0);
}

static void stop_watching(void)
{
    observer_seek((struct snippet_search){0});
    stops_listen(STOP_INSTRUCTION, NULL);
}

static void keep(PyObject **place, PyObject *value)
{
    PyObject *old = *place;
    *place = Py_XNewRef(value);
    Py_XDECREF(old);
}

static void on_instruction(PyFrameObject *frame, PyObject *unused)
{
    (void)unused;
    const struct stack_guide *guide = watched_code_find(frame_code(frame));
    struct value_stack stack;
    if (!guide)
        return;
    if (!seen.globals)
        seen = (struct namespace){PyObject_GetAttrString((PyObject *)frame, "f_globals"),
                                  PyObject_GetAttrString((PyObject *)frame, "f_locals")};
    if (asked->mode == MODE_MEMBERS) {
        stop_watching();
        answer_with(members_answer(&question, NULL, seen), false);
    }
    if (!value_stack_open(&stack, frame, guide))
        return;
    if (stack.operation == OP_RETURN_VALUE)
        keep(&returned, value_stack_peek(&stack, 0));
    else if (stack.operation != OP_LOAD_CONST && stack.operation != OP_RETURN_CONST)
        keep(&discarded, stack.operation == OP_POP_TOP ? value_stack_peek(&stack, 0) : NULL);
    PyErr_Clear();
}

static void on_found(PyCodeObject *code)
{
    keep(&returned, NULL);
    if (stops_listen(STOP_INSTRUCTION, on_instruction))
        watched_code_add(code, false);
}

const char *inside_target_snippet(const struct run_input *input)
{
    return input->mode == MODE_MEMBERS ? input->harmless : input->source;
}

struct snippet_search inside_target_begin(const struct run_input *input)
{
    if (input->mode == MODE_MEMBERS)
        question = members_prepare(input);
    asked = input;
    return (struct snippet_search){.snippet = inside_target_snippet(input), .found = on_found};
}

static json_t *find_value(struct namespace names, bool plain)
{
    if (returned && returned != Py_None)
        return inquiry_value(returned);
    PyObject *tree = cpython_compile(asked->source, SNIPPET_FILENAME, Py_file_input, PyCF_ONLY_AST);
    PyObject *last = inquiry_take_last_expression(tree);
    if (!last)
        return inquiry_value(Py_None);
    if (plain)
        return inquiry_evaluate(tree, last, names);
    /* The compiler leaves out a statement that is a constant. */
    bool is_constant = Py_SIZE(code_names((PyCodeObject *)last)) == 0;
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
                     seen.globals ? (json_int_t)(compiled_texts_digest() >> 1) : 0);
}

static _Noreturn void conclude(bool ended_well, bool has_target)
{
    PyErr_Clear();
    stop_watching();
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
