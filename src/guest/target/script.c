#include "guest/target/script.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "base/decode.h"
#include "base/text.h"
#include "guest/call_stack.h"
#include "guest/inquiry/inside_target.h"
#include "guest/invalid.h"
#include "guest/program.h"
#include "guest/target/target_source.h"
#include "protocol/notice.h"

/* A jail that goes on prompting after the end of its input is hung up on after this many. */
#define PROMPTS_PAST_THE_END 3

static PyObject *script_filename;
static volatile struct target_input *shared;
static size_t prompts_left = SIZE_MAX;

static bool input_has_ended(void)
{
    int waiting = 0;
    struct pollfd input = {.fd = STDIN_FILENO};
    return poll(&input, 1, 0) == 1 && ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && !waiting;
}

static int follow_lines(PyObject *unused, PyFrameObject *frame, int what, PyObject *argument)
{
    (void)unused;
    /* How long a live input is shows only when it has ended. */
    if (what == PyTrace_EXCEPTION && shared->is_live && prompts_left > PROMPTS_PAST_THE_END &&
        PyTuple_GET_ITEM(argument, 0) == PyExc_EOFError && input_has_ended())
        prompts_left = PROMPTS_PAST_THE_END - 1;
    if (!shared->ran_text && what == PyTrace_LINE &&
        frame_code(frame)->co_filename == script_filename)
        shared->script_line = PyFrame_GetLineNumber(frame);
    return 0;
}

static int hear(const char *event, PyObject *args, void *unused)
{
    (void)unused;
    if (strcmp(event, "builtins.input") == 0 && prompts_left-- == 0) {
        inside_target_end(true);
        _exit(0);
    }
    if (shared->ran_text || !text_among(event, "exec function.__new__ object.__setattr__"))
        return 0;
    PyFrameObject *frame = PyEval_GetFrame();
    bool is_text = false;
    for (Py_ssize_t i = 0; frame && !is_text && i < PyTuple_GET_SIZE(args); i++) {
        PyObject *code = PyTuple_GET_ITEM(args, i);
        is_text = PyCode_Check(code) &&
                  target_source_is_from_text((PyCodeObject *)code, frame_code(frame));
    }
    if (is_text)
        notice_send(NOTICE_TEXT_RUN, NULL, NULL);
    return 0;
}

static bool feed(const char *text, size_t len)
{
    int fd = memfd_create("input", 0);
    bool ok = fd >= 0 && fd_write_all(fd, text, len) && lseek(fd, 0, SEEK_SET) == 0 &&
              dup2(fd, STDIN_FILENO) == STDIN_FILENO;
    if (!ok)
        PyErr_SetFromErrno(PyExc_OSError);
    fd_close(&fd);
    prompts_left = PROMPTS_PAST_THE_END;
    for (size_t i = 0; i < len; i++)
        prompts_left += text[i] == '\n' || text[i] == '\r';
    return ok;
}

static bool set_variables(const struct target *target, const struct run_input *input)
{
    bool ok = target_set_variable(DECOY_SECRET_NAME, input->secret);
    for (size_t i = 0; ok && i < target->flag_variables.count; i++)
        ok = target_set_variable(target->flag_variables.items[i], input->target.flag);
    return ok;
}

static bool become_main(PyObject *globals)
{
    PyObject *arguments = Py_BuildValue("[O]", script_filename);
    /* It stands for the script's own folder, which cannot be written. */
    PyObject *working_folder = PyUnicode_FromString("/tmp");
    bool ok = arguments && working_folder && PySys_SetObject("argv", arguments) == 0 &&
              PyList_Insert(PySys_GetObject("path"), 1, working_folder) == 0 &&
              PyDict_SetItemString(globals, "__file__", script_filename) == 0 &&
              PyDict_SetItemString(globals, "__cached__", Py_None) == 0;
    Py_XDECREF(working_folder);
    Py_XDECREF(arguments);
    return ok;
}

static PyObject *prepare_script(const struct target *target, struct run_input *input,
                                PyObject *globals)
{
    PyObject *code = target_source_compile(target);
    if (!code)
        return NULL;
    script_filename = ((PyCodeObject *)code)->co_filename;
    shared = &input->target;
    const char *text = inside_target_snippet(input);
    if (!(input->target.is_live || feed(text, text == input->source ? input->len : strlen(text))) ||
        !become_main(globals) || PySys_AddAuditHook(hear, NULL) != 0)
        return NULL;
    if (mode_is_inquiry(input->mode))
        inside_target_begin(input);
    else
        PyEval_SetTrace(follow_lines, NULL);
    return code;
}

/* With the script's filter off, the input is the program. */
static PyObject *prepare_input(const struct run_input *input)
{
    struct buf text = {0};
    struct error error;
    PyObject *code = decode_text(input->source, input->len, DECODE_PYTHON, &text, NULL, &error)
                         ? target_source_compile_text(buf_text(&text), SNIPPET_FILENAME, 0)
                         : PyErr_Format(PyExc_ValueError, "%s", error.message);
    buf_free(&text);
    if (code)
        return code;
    invalid_report();
    notice_send(NOTICE_CHECKED, NULL, NULL);
    _exit(0);
}

void script_run(const struct guest *guest, struct run_input *input)
{
    const struct target *target = guest->policy->rules.target;
    PyObject *globals = set_variables(target, input) ? program_globals(NULL) : NULL;
    bool filters = !(input->target.settings.off & LAYER_BIT(LAYER_AST));
    if (!filters && mode_is_inquiry(input->mode))
        inside_target_leave_out(input);
    PyObject *code = !globals  ? NULL
                     : filters ? prepare_script(target, input, globals)
                               : prepare_input(input);
    if (!code)
        program_end(program_fail());
    notice_send(NOTICE_EXECUTING, NULL, NULL);
    if (mode_is_inquiry(input->mode))
        inside_target_end(PyEval_EvalCode(code, globals, globals) ||
                          PyErr_ExceptionMatches(PyExc_SystemExit));
    program_run(code, globals, "");
}
