#include "guest/target/script.h"

#include <poll.h>
#include <sys/ioctl.h>

#include "base/decode.h"
#include "base/embed.h"
#include "guest/explore/explore.h"
#include "guest/explore/hush.h"
#include "guest/observer/escaped_exceptions.h"
#include "guest/observer/observer.h"
#include "guest/observer/watch.h"
#include "guest/server/invalid.h"
#include "guest/server/program.h"
#include "guest/target/await_snippet.h"
#include "guest/target/inside_target.h"
#include "guest/target/old_objects.h"
#include "guest/target/script_hooks.h"
#include "guest/target/script_places.h"
#include "guest/target/script_steps.h"
#include "guest/target/target_source.h"
#include "protocol/notice.h"

/* A jail that goes on prompting after the end of its input is hung up on after this many. */
#define PROMPTS_PAST_THE_END 3

EMBED_TEXT(script_rehearsal, "src/guest/target/script_rehearsal.py");

typedef PyObject *read_fn(PyObject *self, PyObject *const *args, Py_ssize_t count);

static read_fn *read_as_usual;
static PyObject *script_filename;
static volatile struct target_input *shared;
static size_t prompts_left = SIZE_MAX;

static bool input_has_ended(void)
{
    int waiting = 0;
    struct pollfd input = {.fd = STDIN_FILENO};
    return poll(&input, 1, 0) == 1 && ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && !waiting;
}

/* What asks for bytes in this way wants all that there are, and not only a line. */
static PyObject *read_directly(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    shared->reads_directly = true;
    PyObject *bytes = read_as_usual(self, args, count);
    shared->reads_directly = false;
    return bytes;
}

static int count_prompts(const char *event, PyObject *args, void *unused)
{
    (void)args;
    (void)unused;
    if (strcmp(event, "builtins.input") != 0)
        return 0;
    /* How long a piped input is shows only when it has ended. */
    if (prompts_left > PROMPTS_PAST_THE_END && script_steps_met_end() && input_has_ended())
        prompts_left = PROMPTS_PAST_THE_END - 1;
    if (prompts_left-- == 0) {
        inside_target_end(true);
        watch_end();
        _exit(0);
    }
    return 0;
}

/* The supervisor knows whether the script has read anything yet. */
static bool has_read_input(void)
{
    if (!shared->ran_text)
        notice_send(NOTICE_TEXT_RUN, NULL, NULL);
    if (shared->ran_text)
        script_steps_note_execution();
    return shared->ran_text;
}

void script_rewind_input(const struct run_input *input)
{
    if (input->target.is_piped)
        return;
    const char *text = inside_target_snippet(input);
    size_t len = text == input->source ? input->len : strlen(text);
    lseek(STDIN_FILENO, 0, SEEK_SET);
    prompts_left = PROMPTS_PAST_THE_END;
    for (size_t i = 0; i < len; i++)
        prompts_left += text[i] == '\n' || text[i] == '\r';
}

static bool become_main(PyObject *globals)
{
    PyObject *importlib = cpython_module("_frozen_importlib_external");
    PyObject *loader = importlib ? PyObject_CallMethod(importlib, "SourceFileLoader", "sO",
                                                       "__main__", script_filename)
                                 : NULL;
    bool ok = loader && PyDict_SetItemString(globals, "__loader__", loader) == 0 &&
              PyDict_SetItemString(globals, "__file__", script_filename) == 0 &&
              (cpython->minor >= 15 || PyDict_SetItemString(globals, "__cached__", Py_None) == 0);
    Py_XDECREF(loader);
    return ok;
}

/* All that can be done before there is an input. */
static PyObject *load(const struct policy *policy, struct run_input *input, PyObject *globals)
{
    const struct target *target = policy->rules.target;
    PyObject *code = target_set_variables(target, input) ? target_source_compile(target) : NULL;
    if (!code)
        return NULL;
    script_filename = code_filename((PyCodeObject *)code);
    shared = &input->target;
    escaped_exceptions_follow();
    hush_prepare();
    script_hooks_prepare(input);
    read_as_usual =
        (read_fn *)native_function_divert("posix", "read", METH_FASTCALL, (any_fn *)read_directly);
    bool ok = become_main(globals) && script_steps_prepare(policy, input, code) &&
              PySys_AddAuditHook(count_prompts, NULL) == 0;
    return ok ? code : NULL;
}

static void prepare_script(const struct run_input *input)
{
    struct snippet_search search =
        mode_is_inquiry(input->mode)
            ? inside_target_begin(input)
            : (struct snippet_search){.snippet = input->source, .found = explore_follow};
    search.is_due = has_read_input;
    observer_seek(search);
    script_steps_begin();
}

/* With the script's filter off, the input is the program. */
static PyObject *prepare_input(const struct run_input *input)
{
    script_steps_end();
    if (mode_is_inquiry(input->mode))
        inside_target_leave_out(input);
    struct buf text = {0};
    struct error error;
    PyObject *code = decode_text(input->source, input->len, DECODE_PYTHON, &text, NULL, &error)
                         ? cpython_compile(buf_text(&text), SNIPPET_FILENAME, Py_file_input, 0)
                         : PyErr_Format(PyExc_ValueError, "%s", error.message);
    buf_free(&text);
    if (code) {
        observer_take(code);
        explore_follow((PyCodeObject *)code);
        return code;
    }
    invalid_report();
    notice_send(NOTICE_CHECKED, NULL, NULL);
    _exit(0);
}

bool script_furnish(const struct guest *guest, const struct confinement *confinement,
                    struct error *error)
{
    return script_places_make(guest->policy->rules.target, confinement->twin_literal, error);
}

static void deliver(const struct guest *guest, const struct confinement *confinement,
                    struct run_input *input)
{
    (void)confinement;
    notice_use_breakpoint();
    PyObject *globals = old_objects_freeze() ? program_globals(NULL) : NULL;
    PyObject *code = globals ? load(guest->policy, input, globals) : NULL;
    if (!code)
        program_end(program_fail());
    PyGC_Collect();
    await_snippet(guest, input, false);

    script_rewind_input(input);
    watch_begin(guest->policy, input);
    explore_begin(guest->policy, input, input->question);
    if (input->target.settings.off & LAYER_BIT(LAYER_AST))
        code = prepare_input(input);
    else
        prepare_script(input);
    notice_send(NOTICE_EXECUTING, NULL, NULL);
    if (mode_is_inquiry(input->mode))
        inside_target_end(PyEval_EvalCode(code, globals, globals) ||
                          PyErr_ExceptionMatches(PyExc_SystemExit));
    program_run(code, globals, "");
}

/* The first use of anything fills caches and binds symbols, which every run would have to repeat.
 */
static void rehearse(const struct guest *guest, enum readiness readiness)
{
    (void)guest;
    PyObject *code = readiness == READY_AT_ONCE
                         ? cpython_compile(script_rehearsal, "<rehearsal>", Py_file_input, 0)
                         : NULL;
    PyObject *globals = code ? PyDict_New() : NULL;
    Py_XDECREF(globals ? PyEval_EvalCode(code, globals, globals) : NULL);
    Py_XDECREF(globals);
    Py_XDECREF(code);
    PyErr_Clear();
    PyGC_Collect();
}

const struct guest_defence script_defence = {
    .rehearse = rehearse, .furnish = script_furnish, .deliver = deliver};
