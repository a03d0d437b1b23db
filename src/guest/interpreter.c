#include "guest/interpreter.h"

#include <pthread.h>
#include <sys/random.h>

#include "config.h"
#include "guest/call_stack.h"
#include "guest/heap.h"
#include "guest/libraries.h"
#include "guest/preamble/preamble.h"
#include "guest/probes.h"
#include "guest/traceback.h"
#include "guest/watch/watch.h"

/* So that the limit on threads is met before the one on address space. */
#define THREAD_STACK (4 * MIB)

static void shrink_thread_stacks(void)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    pthread_setattr_default_np(&attributes);
}

bool interpreter_start(const char *prefix, struct error *error)
{
    heap_open();
    shrink_thread_stacks();
    PyPreConfig early;
    PyPreConfig_InitPythonConfig(&early);
    early.isolated = 1;
    early.utf8_mode = 1;
    PyStatus status = Py_PreInitialize(&early);

    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.isolated = 1;
    config.parse_argv = 0;
    config.buffered_stdio = 0;
    config.write_bytecode = 0;
    char *program = xasprintf("%s/bin/python" PYTHON_VERSION, prefix);
    char *const arguments[] = {(char *)SNIPPET_FILENAME};
    if (!PyStatus_Exception(status))
        status = PyConfig_SetBytesString(&config, &config.executable, program);
    if (!PyStatus_Exception(status))
        status = PyConfig_SetBytesString(&config, &config.home, prefix);
    if (!PyStatus_Exception(status))
        status = PyConfig_SetBytesArgv(&config, 1, arguments);
    if (!PyStatus_Exception(status))
        status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    free(program);
    return !PyStatus_Exception(status) ||
           FAIL(error, "Python cannot start from %s (can an ordinary user read it?): %s",
                PYTHON_PREFIX, status.err_msg ? status.err_msg : "it exited");
}

bool interpreter_failed(struct error *error, const char *context)
{
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    PyObject *text = value ? PyUnicode_FromFormat("%s: %S", Py_TYPE(value)->tp_name, value) : NULL;
    const char *utf8 = text ? PyUnicode_AsUTF8(text) : NULL;
    error_set(error, "%s: %s", context, utf8 ? utf8 : "an unknown error");
    PyErr_Clear();
    return false;
}

static bool import_modules(const struct guest *guest, struct error *error)
{
    if (!libraries_import(guest, error))
        return false;
    return guest->setup.settings.cold || guest->policy->rules.target ||
           (PyImport_ImportModule("traceback") &&
            (guest->setup.single_use || traceback_preload())) ||
           interpreter_failed(error, "cannot import traceback");
}

/* Hooks are heard in the order that they were added, so this one hears what the preamble refuses.
 */
static int overhear(const char *event, PyObject *args, void *unused)
{
    (void)unused;
    watch_hear(event, args);
    probes_hear(event, args);
    return 0;
}

static void find_helpers(struct guest *guest)
{
    PyObject *random = PyDict_GetItemString(PyImport_GetModuleDict(), "numpy.random");
    guest->reseed = random ? PyObject_GetAttrString(random, "seed") : NULL;
    guest->filename = PyUnicode_InternFromString(SNIPPET_FILENAME);
    guest->compile = Py_XNewRef(PyDict_GetItemString(PyEval_GetBuiltins(), "compile"));
    call_stack_prepare(&(struct places){.prefix = guest->prefix, .sites = &guest->sites},
                       guest->filename);
}

/* A target gets an interpreter with nothing of the preamble's in it, and a script one with no
 * module that `python3` would not have loaded. */
static bool warm_for_target(struct guest *guest, struct error *error)
{
    if (!target_is_script(guest->policy->rules.target) && !import_modules(guest, error))
        return false;
    find_helpers(guest);
    return (guest->filename && PySys_AddAuditHook(overhear, NULL) == 0) ||
           interpreter_failed(error, "cannot prepare the interpreter for a target");
}

bool interpreter_warm(struct guest *guest, struct error *error)
{
    if (guest->policy->rules.target)
        return warm_for_target(guest, error);
    /* What is imported here lives for ever, so there is nothing to collect; and once it is frozen,
     * no child's collector will touch, and so copy, its pages. */
    PyGC_Disable();
    if (!traceback_prepare())
        return interpreter_failed(error, "cannot set up tracebacks");
    if (!import_modules(guest, error) || !(guest->checker = ast_checker_new(guest->policy, error)))
        return false;
    find_helpers(guest);
    PyObject *gc = guest->filename ? PyImport_ImportModule("gc") : NULL;
    return (gc && preamble_prepare(guest->policy, guest->filename) &&
            PyObject_CallMethod(gc, "freeze", NULL) && PySys_AddAuditHook(overhear, NULL) == 0) ||
           interpreter_failed(error, "cannot build the preamble");
}

bool interpreter_reseed(const struct guest *guest)
{
    unsigned words[4];
    if (!guest->reseed)
        return true;
    if (getrandom(words, sizeof words, 0) != sizeof words)
        return PyErr_SetFromErrno(PyExc_OSError);
    return PyObject_CallFunction(guest->reseed, "([IIII])", words[0], words[1], words[2], words[3]);
}

void interpreter_seed(const struct guest *guest, unsigned seed)
{
    PyObject *random = seed ? PyDict_GetItemString(PyImport_GetModuleDict(), "random") : NULL;
    if (random)
        Py_XDECREF(PyObject_CallMethod(random, "seed", "I", seed));
    PyErr_Clear();
    if (seed && guest->reseed)
        Py_XDECREF(PyObject_CallFunction(guest->reseed, "I", seed));
    PyErr_Clear();
}
