#include "guest/target/unwatched.h"

#include "base/embed.h"
#include "guest/server/invalid.h"
#include "guest/server/program.h"
#include "guest/target/adapter.h"
#include "guest/target/await_snippet.h"
#include "guest/target/script.h"
#include "guest/target/target_places.h"
#include "guest/target/target_source.h"
#include "policy/target/target_paths.h"
#include "protocol/notice.h"

/* Python 2 has no -I. Without -E, PYTHONPATH gives it the target's folder and those of --site. */
#define OPTIONS "-Bus"

EMBED_TEXT(adapter_proxy_source, "src/guest/target/adapter_proxy.py");
EMBED_TEXT(adapter_driver_source, "src/guest/target/adapter_driver.py");

static PyObject *proxy;

static PyObject *start_proxy(const struct target *target)
{
    PyObject *code = Py_CompileString(adapter_proxy_source, "<proxy>", Py_file_input);
    PyObject *module = code ? PyImport_ExecCodeModule("adapter_proxy", code) : NULL;
    char *path = target_path_of(target, target->entry);
    PyObject *started =
        module ? PyObject_CallMethod(module, "Proxy", "[ss]sN", target->python->program, OPTIONS,
                                     adapter_driver_source, PyUnicode_DecodeFSDefault(path))
               : NULL;
    free(path);
    return started;
}

/* The driver has judged the exception, and the one that is set here only ends the proxy. */
static void report_let_out(const struct policy *policy, bool is_control)
{
    (void)policy;
    PyObject *type;
    PyObject *error;
    PyObject *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyObject *said = PyObject_GetAttrString(proxy, "let_out");
    const char *name;
    struct event event = {0};
    if (said && PyArg_ParseTuple(said, "si", &name, &event.column) && (event.column || is_control))
        notice_send(NOTICE_LET_OUT, &event, name);
    Py_XDECREF(said);
    PyErr_Restore(type, error, traceback);
}

static void deliver_to_adapter(const struct guest *guest, const struct confinement *confinement,
                               struct run_input *input)
{
    (void)confinement;
    const struct target *target = guest->policy->rules.target;
    notice_use_breakpoint();
    proxy = target_set_variables(target, input) ? start_proxy(target) : NULL;
    if (!proxy)
        program_end(program_fail());
    bool has_check = PyObject_GetAttrString(proxy, "has_check") == Py_True;
    await_snippet(guest, input, has_check);
    if (!target->takes_text && !PyObject_CallMethod(proxy, "parse", "s", input->source)) {
        if (!PyErr_ExceptionMatches(PyExc_SyntaxError))
            program_end(program_fail());
        invalid_report();
    }
    struct adapter adapter = {.run = PyObject_GetAttrString(proxy, "run"),
                              .check = has_check ? PyObject_GetAttrString(proxy, "check") : NULL,
                              .report_let_out = report_let_out};
    adapter_hand_over(&adapter, guest, input);
}

static void deliver_to_script(const struct guest *guest, const struct confinement *confinement,
                              struct run_input *input)
{
    (void)confinement;
    const struct target *target = guest->policy->rules.target;
    char *script = target_path_of(target, target->entry);
    const char *sites = getenv("PYTHONPATH");
    char *path = xasprintf("/tmp:" TARGET_FOLDER "%s%s", sites ? ":" : "", sites ? sites : "");
    if (!target->workdir)
        setenv("PYTHONPATH", path, true);
    free(path);
    notice_use_breakpoint();
    if (!target_set_variables(target, input))
        program_end(program_fail());
    await_snippet(guest, input, false);
    script_rewind_input(input);
    notice_send(NOTICE_EXECUTING, NULL, NULL);
    /* With the script's filter off, the input is the program. */
    bool filters = !(input->target.settings.off & LAYER_BIT(LAYER_AST));
    const char *program = target->python->program;
    execl(program, program, OPTIONS, filters ? script : "-", NULL);
    PyErr_SetFromErrnoWithFilename(PyExc_OSError, program);
    program_end(program_fail());
}

const struct guest_defence unwatched_adapter_defence = {.furnish = target_furnish,
                                                        .deliver = deliver_to_adapter};
const struct guest_defence unwatched_script_defence = {.furnish = script_furnish,
                                                       .deliver = deliver_to_script};
