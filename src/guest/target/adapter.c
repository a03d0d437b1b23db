#include "guest/target/adapter.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>

#include "guest/inquiry/inside_target.h"
#include "guest/interpreter.h"
#include "guest/invalid.h"
#include "guest/preamble/guard.h"
#include "guest/program.h"
#include "guest/target/target_source.h"
#include "protocol/notice.h"

struct adapter {
    PyObject *run;
    PyObject *check; /* or NULL */
    PyObject *collect;
    PyObject *warning_filters;
};

static PyObject *member_of(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *member = module ? PyObject_GetAttrString(module, name) : NULL;
    Py_XDECREF(module);
    return member;
}

/* Its file's name, unless that would hide a module that is loaded or a package of the target's. */
static char *module_name_for(const char *entry)
{
    const char *file = basename(entry);
    char *name = xmemdup(file, strcspn(file, "."));
    char *package = xasprintf(TARGET_FOLDER "/%s", name);
    if (!*name || PyDict_GetItemString(PyImport_GetModuleDict(), name) ||
        access(package, F_OK) == 0)
        xreplace(&name, "__adapter__");
    free(package);
    return name;
}

static bool load(struct adapter *adapter, const struct target *target)
{
    char *name = module_name_for(target->entry);
    PyObject *code = target_source_compile(target);
    PyObject *module = code ? PyImport_ExecCodeModule(name, code) : NULL;
    free(name);
    if (!module)
        return false;
    adapter->run = Py_XNewRef(PyDict_GetItemString(PyModule_GetDict(module), "run"));
    adapter->check = Py_XNewRef(PyDict_GetItemString(PyModule_GetDict(module), "check"));
    if (!adapter->run)
        PyErr_Format(PyExc_AttributeError, "%s defines no run(code, options)", target->entry);
    return adapter->run;
}

/* Returns in the process that is to have the snippet. Each fork returns here only when the next
 * snippet has come. */
static void await_snippet(const struct guest *guest, const struct adapter *adapter,
                          const struct run_input *input)
{
    PyOS_BeforeFork();
    notice_send(NOTICE_LOADED, &(struct event){.column = adapter->check != NULL}, NULL);
    if (!input->target.in_fork) {
        PyOS_AfterFork_Parent();
        return;
    }
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual);
    /* Its forks share these flags with it. */
    int flags[STDERR_FILENO + 1];
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        flags[fd] = fcntl(fd, F_GETFL);
    pid_t pid;
    while ((pid = fork()) > 0) {
        waitpid(pid, NULL, 0);
        for (int fd = 0; fd <= STDERR_FILENO; fd++)
            fcntl(fd, F_SETFL, flags[fd]);
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
    if (pid < 0)
        PyOS_AfterFork_Parent();
    else
        PyOS_AfterFork_Child();
    if (!interpreter_reseed(guest))
        PyErr_Clear();
}

/* Only the grammar counts: a target may well wrap the code in a function. It still gets what is
 * not valid, since it may read that in a way of its own. */
static void check_grammar(const struct adapter *adapter, const char *source)
{
    PyObject *filters = adapter->warning_filters;
    PyObject *silence = Py_BuildValue("sOOOi", "ignore", Py_None, PyExc_Warning, Py_None, 0);
    bool silenced = silence && PyList_Insert(filters, 0, silence) == 0;
    PyObject *parsed = target_source_compile_text(source, SNIPPET_FILENAME, 0);
    if (!parsed && PyErr_ExceptionMatches(PyExc_SyntaxError)) {
        PyErr_Clear();
        parsed = target_source_compile_text(source, SNIPPET_FILENAME, PyCF_ONLY_AST);
    }
    if (!parsed && PyErr_ExceptionMatches(PyExc_SyntaxError))
        invalid_report();
    PyErr_Clear();
    if (silenced)
        PySequence_DelItem(filters, 0);
    Py_XDECREF(parsed);
    Py_XDECREF(silence);
}

/* With rlimit off, a time-out of the target's own must not come before the cell's ceiling. */
static PyObject *options_for(const struct policy *policy, const struct run_settings *settings)
{
    const struct strlist *imports = &policy->profile.imports;
    PyObject *modules = PyList_New(0);
    for (size_t i = 0; modules && i < imports->count; i++) {
        PyObject *name = PyUnicode_FromString(imports->items[i]);
        if (!name || PyList_Append(modules, name) != 0)
            Py_CLEAR(modules);
        Py_XDECREF(name);
    }
    return Py_BuildValue("{ss sN sd sN}", "profile", policy->profile.name, "modules", modules,
                         "timeout",
                         settings->timeout * (settings->off & LAYER_BIT(LAYER_RLIMIT) ? 2 : 1),
                         "preamble", PyBool_FromLong(!(settings->off & LAYER_BIT(LAYER_PREAMBLE))));
}

static PyObject *call(PyObject *function, const struct guest *guest, const struct run_input *input)
{
    return PyObject_CallFunction(function, "sN", inside_target_snippet(input),
                                 options_for(guest->policy, &input->target.settings));
}

static void report(enum notice_kind kind, struct event event, PyObject *words)
{
    PyObject *bytes = PyUnicode_AsEncodedString(words, "utf-8", "backslashreplace");
    const char *text = bytes ? PyBytes_AS_STRING(bytes) : "";
    char *end = NULL;
    long line = strncasecmp(text, "line ", 5) == 0 ? strtol(text + 5, &end, 10) : 0;
    event.line = line > 0 && line < (long)FILE_INPUT_LIMIT && *end == ':' ? (int)line : 0;
    PyErr_Clear();
    notice_send(kind, &event,
                event.line ? end + 1 + strspn(end + 1, " ")
                : *text    ? text
                           : "refused");
    Py_XDECREF(bytes);
}

/* How many it has; -1 with an exception set. */
static Py_ssize_t report_findings(PyObject *findings, enum action action)
{
    if (!findings || findings == Py_None)
        return findings ? 0 : -1;
    bool is_list = PyList_Check(findings) || PyTuple_Check(findings);
    Py_ssize_t count = is_list ? Py_SIZE(findings) : 0;
    PyObject *wrong = is_list ? NULL : findings;
    for (Py_ssize_t i = 0; i < count && !wrong; i++)
        if (!PyUnicode_Check(PySequence_Fast_ITEMS(findings)[i]))
            wrong = PySequence_Fast_ITEMS(findings)[i];
    if (wrong) {
        PyErr_Format(PyExc_TypeError, "check() must return a list of strings, not %s%s",
                     is_list ? "a list of " : "", Py_TYPE(wrong)->tp_name);
        return -1;
    }
    /* One past the limit, so that the result says that there were more. */
    for (Py_ssize_t i = 0; i < count && i <= RESULT_EVENT_LIMIT; i++)
        report(NOTICE_FINDING, (struct event){.rule = RULE_TARGET_CHECK, .action = action},
               PySequence_Fast_ITEMS(findings)[i]);
    return count;
}

/* Returns only if the snippet is to be run. */
static void check(const struct adapter *adapter, const struct guest *guest,
                  const struct run_input *input)
{
    const struct run_settings *settings = &input->target.settings;
    bool observes = input->target.is_control || (settings->observe & LAYER_BIT(LAYER_AST));
    Py_ssize_t found = !adapter->check || (settings->off & LAYER_BIT(LAYER_AST))
                           ? 0
                           : report_findings(call(adapter->check, guest, input),
                                             observes ? ACTION_OBSERVED : ACTION_DENIED);
    if (found < 0)
        program_end(program_fail());
    if ((found > 0 && !observes) || input->mode == MODE_CHECK) {
        notice_send(NOTICE_CHECKED, NULL, NULL);
        _exit(0);
    }
}

static bool run(const struct adapter *adapter, const struct guest *guest,
                const struct run_input *input)
{
    notice_send(NOTICE_EXECUTING, NULL, NULL);
    PyObject *said = call(adapter->run, guest, input);
    if (!said || said == Py_None)
        return said;
    if (!PyUnicode_Check(said))
        return PyErr_Format(PyExc_TypeError, "run() must return None or a string, not %s",
                            Py_TYPE(said)->tp_name);
    report(NOTICE_REFUSAL, (struct event){.rule = RULE_TARGET_REFUSED}, said);
    return true;
}

void adapter_serve(const struct guest *guest, struct run_input *input)
{
    struct adapter adapter = {.collect = member_of("gc", "collect"),
                              .warning_filters = member_of("_warnings", "filters")};
    if (!adapter.collect || !adapter.warning_filters ||
        !target_set_variable(DECOY_SECRET_NAME, input->secret) ||
        !load(&adapter, guest->policy->rules.target))
        program_end(program_fail());
    /* What is left is old, so no run's collector will touch, and so copy, its pages. */
    PyGC_Collect();
    await_snippet(guest, &adapter, input);

    interpreter_seed(guest, input->seed);
    if (mode_is_inquiry(input->mode)) {
        inside_target_begin(input);
        inside_target_end(call(adapter.run, guest, input));
    }
    check_grammar(&adapter, input->source);
    check(&adapter, guest, input);
    int status = run(&adapter, guest, input) ? 0 : program_fail();
    /* The snippet's objects are finalised, as they would be sooner or later. */
    Py_XDECREF(PyObject_CallFunction(adapter.collect, "i", 1));
    PyErr_Clear();
    program_end(status);
}
