#include "guest/pipeline.h"

#include "guest/ast/check.h"
#include "guest/ast/statements_to_compile.h"
#include "guest/explore/explore.h"
#include "guest/inquiry/inquiry.h"
#include "guest/listing_answer.h"
#include "guest/observer/observer.h"
#include "guest/observer/watch.h"
#include "guest/preamble/environment.h"
#include "guest/preamble/guard.h"
#include "guest/reach/reach_answer.h"
#include "guest/server/invalid.h"
#include "guest/server/program.h"
#include "guest/server/python_state.h"
#include "protocol/notice.h"

/* The compiler follows source this many times deeper than the recursion limit, but a tree only as
 * deep as the limit. */
#define COMPILER_DEPTH_FACTOR 3

static bool denied;

static _Noreturn void end_with(enum notice_kind kind, const struct event *where, const char *text)
{
    notice_send(kind, where, text);
    _exit(0);
}

static _Noreturn void end_failed(const char *context)
{
    struct error error;
    interpreter_failed(&error, context);
    end_with(NOTICE_FAILURE, NULL, error.message);
}

static _Noreturn void end_invalid(void)
{
    invalid_report();
    _exit(0);
}

/* The text was decoded once already, so a coding cookie must mean nothing here. */
static PyObject *parse(const struct guest *guest, const char *source, bool to_tree)
{
    PyCompilerFlags flags = {
        PyCF_SOURCE_IS_UTF8 | PyCF_IGNORE_COOKIE | (to_tree ? PyCF_ONLY_AST : 0), PY_MINOR_VERSION};
    PyObject *parsed = Py_CompileStringObject(source, guest->filename, Py_file_input, &flags, -1);
    if (!parsed)
        end_invalid();
    return parsed;
}

static PyObject *compile_tree(const struct guest *guest, PyObject *tree)
{
    int limit = Py_GetRecursionLimit();
    Py_SetRecursionLimit(limit * COMPILER_DEPTH_FACTOR);
    PyObject *code =
        PyObject_CallFunction(guest->compile, "OOsii", tree, guest->filename, "exec", 0, 1);
    if (!code)
        end_invalid();
    Py_SetRecursionLimit(limit);
    return code;
}

static void note_finding(const struct event *event)
{
    denied |= event->action == ACTION_DENIED;
}

static void send_finding(const struct event *event)
{
    note_finding(event);
    notice_send(NOTICE_FINDING, event, event->detail);
}

/* Compiling comes first: some code parses and is still not valid, and a typo is not a block. */
static PyObject *check(const struct guest *guest, const struct confinement *confinement,
                       const struct run_input *input)
{
    if (confinement->settings.off & LAYER_BIT(LAYER_AST))
        return parse(guest, input->source, false);
    PyObject *tree = parse(guest, input->source, true);
    PyObject *part = input->mode == MODE_CHECK ? ast_statements_to_compile(tree) : tree;
    if (!part)
        end_failed("the ast layer could not finish");
    PyObject *code = compile_tree(guest, part);
    if (!ast_check(guest->checker, tree, input->source,
                   confinement->settings.observe & LAYER_BIT(LAYER_AST),
                   input->mode == MODE_EXPLORE ? note_finding : send_finding))
        end_failed("the ast layer could not finish");
    if (!denied && input->mode == MODE_RUN)
        Py_DECREF(tree);
    return code;
}

static void ignore_finding(const struct event *event)
{
    (void)event;
}

void pipeline_rehearse(const struct guest *guest, const char *text)
{
    preamble_pause(true);
    PyObject *tree = parse(guest, text, true);
    Py_DECREF(compile_tree(guest, tree));
    ast_check(guest->checker, tree, text, true, ignore_finding);
    Py_DECREF(tree);
    program_rehearse();
    PyErr_Clear();
    preamble_pause(false);
}

static char *answer(const struct guest *guest, const struct confinement *confinement,
                    const struct run_input *input)
{
    if (input->mode == MODE_LISTING)
        return listing_answer(guest, parse(guest, input->source, true), input);
    preamble_count_only();
    if (mode_is_inquiry(input->mode))
        return inquiry_answer(guest, &confinement->settings, input);
    PyObject *globals = program_globals(NULL);
    return globals ? reach_answer(guest->policy, globals, input->source) : NULL;
}

/* It sends its own answers. */
static _Noreturn void explore(const struct guest *guest, const struct confinement *confinement,
                              const struct run_input *input)
{
    preamble_count_only();
    explore_begin(guest->policy, input, input->question);
    PyObject *code = check(guest, confinement, input);
    if (denied)
        _exit(0);
    preamble_pause(false);
    PyObject *globals = program_globals(code);
    if (!globals)
        end_failed("cannot make the snippet's namespace");
    observer_take(code);
    explore_follow((PyCodeObject *)code);
    PyGC_Enable();
    _exit(PyEval_EvalCode(code, globals, globals) ? 0 : 1);
}

void pipeline_run(const struct guest *guest, const struct confinement *confinement,
                  const struct run_input *input)
{
    if (input->secret[0] && !environment_set_secret(input->secret))
        end_failed("cannot set " DECOY_SECRET_NAME);
    /* Until the snippet runs, the only code is ours and the compiler's. */
    preamble_pause(input->mode != MODE_REACH);
    interpreter_seed(guest, input->seed);
    if (input->mode == MODE_EXPLORE)
        explore(guest, confinement, input);
    if (input->mode != MODE_RUN && input->mode != MODE_CHECK) {
        char *text = answer(guest, confinement, input);
        if (!text)
            end_failed("cannot answer");
        end_with(NOTICE_ANSWER, NULL, text);
    }
    PyObject *code = check(guest, confinement, input);
    if (denied || input->mode == MODE_CHECK)
        end_with(NOTICE_CHECKED, NULL, NULL);
    preamble_pause(false);
    PyObject *globals = program_globals(code);
    if (!globals)
        end_failed("cannot make the snippet's namespace");
    notice_send(NOTICE_EXECUTING, NULL, NULL);
    watch_begin(guest->policy, input);
    observer_take(code);
    program_run(code, globals, input->source);
}
