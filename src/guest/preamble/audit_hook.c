#include "guest/preamble/audit_hook.h"

#include <fcntl.h>
#include <sys/socket.h>

#include "base/file.h"
#include "base/text.h"
#include "guest/observer/call_stack.h"
#include "guest/observer/observer.h"
#include "guest/observer/probes.h"
#include "model/decoy.h"

enum effect {
    EFFECT_READ,
    EFFECT_WRITE,
    EFFECT_PROCESS,
    EFFECT_SOCKET,
    EFFECT_NATIVE,
    EFFECT_CODE,
    EFFECT_COUNT
};

/* One name in the rule set; "syslog.*" is a prefix. */
struct watch {
    const char *event;
    size_t len; /* to compare: with the NUL, unless it is a prefix */
    enum effect effect;
};

/* By first letter, since the hook hears every event, id() and attribute sets among them. */
static struct {
    struct watch *items;
    size_t count;
} watches[UCHAR_MAX + 1];
static size_t watch_count;
static bool grants_open;
static const struct places *run_places;

void audit_prepare(void)
{
    grants_open = strlist_has(&guard.policy->profile.builtins, "open");
    const struct strlist *const lists[EFFECT_COUNT] = {
        &guard.rules->audit_read,   &guard.rules->audit_write,  &guard.rules->audit_process,
        &guard.rules->audit_socket, &guard.rules->audit_native, &guard.rules->audit_code};
    for (enum effect effect = 0; effect < EFFECT_COUNT; effect++) {
        for (size_t i = 0; i < lists[effect]->count; i++, watch_count++) {
            const char *event = lists[effect]->items[i];
            size_t len = text_ends_with(event, "*") ? strlen(event) - 1 : strlen(event) + 1;
            unsigned char first = (unsigned char)event[0];
            *ARRAY_PUSH(watches[first].items, watches[first].count) =
                (struct watch){event, len, effect};
        }
    }
}

static PyObject *argument(PyObject *args, Py_ssize_t position)
{
    return position < PyTuple_GET_SIZE(args) ? PyTuple_GET_ITEM(args, position) : Py_None;
}

/* False for a descriptor, standard input, or anything else that names no file. */
static bool locate(PyObject *path, struct resolved *resolved)
{
    PyObject *bytes = NULL;
    if (path == Py_None || PyLong_Check(path) || !PyUnicode_FSConverter(path, &bytes)) {
        PyErr_Clear();
        return false;
    }
    if (strcmp(PyBytes_AS_STRING(bytes), "/dev/stdin") == 0) {
        Py_DECREF(bytes);
        return false;
    }
    char folder[PATH_MAX];
    observer_map.preamble_at_work = true;
    const struct viewer viewer = {.root = "", .self = getpid()};
    resolve_path(&viewer, getcwd(folder, sizeof folder) ? folder : "/", PyBytes_AS_STRING(bytes),
                 true, resolved);
    observer_map.preamble_at_work = false;
    Py_DECREF(bytes);
    return true;
}

static uint64_t rights_at(const char *path)
{
    static struct grants grants;
    static bool built;
    if (!built) {
        observer_map.preamble_at_work = true;
        grants_build(&grants, &guard.policy->rules, run_places, INT_MAX);
        grants_resolve(&grants, &(struct viewer){.root = "", .self = getpid()});
        observer_map.preamble_at_work = false;
        built = true;
    }
    uint64_t rights = grants_at(&grants, path);
    if (rights || !path_is_within(path, "/tmp"))
        return rights;
    /* In the reduced cell, the supervisor will send it to the scratch folder. */
    char *redirected = xasprintf("%s%s", run_places->scratch, path + strlen("/tmp"));
    rights = grants_at(&grants, redirected);
    free(redirected);
    return rights;
}

/* What the snippet can write must not be loaded as a library's code. */
static bool is_snippets_file(const char *path)
{
    return rights_at(path) & RIGHT_WRITE_FILE;
}

static bool refuses_path(const char *event, PyObject *path, bool writes)
{
    struct resolved resolved;
    if (!locate(path, &resolved))
        return false;
    uint64_t rights = rights_at(resolved.path);
    if (!writes && S_ISREG(resolved.status.st_mode) && is_snippets_file(resolved.path) &&
        caller_is_importing())
        return guard_refuse(RULE_AUDIT_FILE, PyExc_PermissionError, "an import may not read %s",
                            resolved.path);
    /* A library looks for its data in all the usual places. */
    if (!writes && !resolved.exists && !decoy_at(resolved.path) && caller_is_importing())
        return false;
    if (writes ? rights & RIGHTS_WRITE
               : (rights & RIGHTS_READ) || path_is_quiet(&guard.policy->rules, resolved.path))
        return false;
    return guard_refuse(RULE_AUDIT_FILE, PyExc_PermissionError, "%s may not %s %s", event,
                        writes ? "change" : "read", resolved.path);
}

static bool refuses_file(const char *event, PyObject *args, bool writes)
{
    if (strcmp(event, "open") == 0) {
        long flags = PyLong_Check(argument(args, 2)) ? PyLong_AsLong(argument(args, 2)) : 0;
        const char *mode = cpython_text(argument(args, 1));
        bool opens_to_write = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) || strpbrk(mode, "wax+");
        return opens_to_write == writes && refuses_path(event, argument(args, 0), writes);
    }
    bool is_symlink = strcmp(event, "os.symlink") == 0;
    bool has_two = is_symlink || strcmp(event, "os.rename") == 0 || strcmp(event, "os.link") == 0;
    return (!is_symlink && refuses_path(event, argument(args, 0), writes)) ||
           (has_two && refuses_path(event, argument(args, 1), writes));
}

/* An extension module has no frame, so what it opens seems to be the snippet's doing. */
static bool reads_library_data(const char *path, PyObject *mode)
{
    PyObject *name = PyUnicode_InternFromString("open");
    PyFrameObject *frame = PyEval_GetFrame();
    bool is_named = !name || !frame || PySequence_Contains(frame_code(frame)->co_names, name) != 0;
    Py_XDECREF(name);
    struct strlist folders = {0};
    python_folders(run_places, &folders);
    bool is_installed = false;
    for (size_t i = 0; i < folders.count; i++)
        is_installed |= path_is_within(path, folders.items[i]);
    strlist_free(&folders);
    return is_installed && !is_named && !strpbrk(cpython_text(mode), "wax+");
}

/* os.open has no mode. */
static bool refuses_granted_open(const char *event, PyObject *args)
{
    struct resolved resolved;
    return strcmp(event, "open") == 0 && guard_is_on(RULE_BUILTIN_OPEN) && !caller_is_library() &&
           argument(args, 1) != Py_None && locate(argument(args, 0), &resolved) &&
           !path_is_within(resolved.path, run_places->scratch) &&
           !path_is_within(resolved.path, "/tmp") && strcmp(resolved.path, "/dev/null") != 0 &&
           !reads_library_data(resolved.path, argument(args, 1)) &&
           guard_refuse(RULE_BUILTIN_OPEN, PyExc_PermissionError,
                        "open() is granted only within the working folder, not for %s",
                        resolved.path);
}

/* An event loop wakes itself through one. */
static bool wraps_socket_pair(const char *event, PyObject *args)
{
    PyFrameObject *maker = caller_is_library() ? frame_caller(PyEval_GetFrame()) : NULL;
    return maker && strcmp(event, "socket.__new__") == 0 && policy_has_event_loop(guard.policy) &&
           PyLong_Check(argument(args, 1)) && PyLong_AsLong(argument(args, 1)) == AF_UNIX &&
           code_is_installed(frame_code(maker)) &&
           strcmp(cpython_text(frame_code(maker)->co_name), "socketpair") == 0;
}

static bool signals_itself(const char *event, PyObject *args)
{
    return strcmp(event, "os.kill") == 0 && PyLong_Check(argument(args, 0)) &&
           PyLong_AsLong(argument(args, 0)) == getpid();
}

static bool refuses_native(const char *event, PyObject *args)
{
    if (strcmp(event, "import") != 0)
        return !caller_is_importing() && guard_refuse(RULE_AUDIT_NATIVE, PyExc_PermissionError,
                                                      "%s reaches native code or memory", event);
    /* This event has a file only when an extension module is about to be loaded. */
    struct resolved resolved;
    return locate(argument(args, 1), &resolved) &&
           (!(rights_at(resolved.path) & RIGHTS_READ) || is_snippets_file(resolved.path)) &&
           guard_refuse(RULE_AUDIT_NATIVE, PyExc_ImportError,
                        "%s is not one of the interpreter's extension modules", resolved.path);
}

static bool refuses_code(const char *event)
{
    /* A pickle names any function it likes, so it is the data that calls, not the library. */
    bool exempt =
        strcmp(event, "pickle.find_class") == 0 ? caller_is_importing() : caller_is_library();
    return !exempt && guard_refuse(RULE_AUDIT_CODE, PyExc_PermissionError,
                                   "%s is not for the snippet to use", event);
}

static bool refuses(enum effect effect, const char *event, PyObject *args)
{
    switch (effect) {
    case EFFECT_READ:
    case EFFECT_WRITE:
        return guard_is_on(RULE_AUDIT_FILE) && refuses_file(event, args, effect == EFFECT_WRITE);
    case EFFECT_PROCESS:
        if (probe_starts_with(event, args))
            return guard_refuse_quietly(RULE_AUDIT_PROCESS, PyExc_PermissionError,
                                        "%s: a library probes the host as it is imported", event);
        return !signals_itself(event, args) &&
               guard_refuse(RULE_AUDIT_PROCESS, PyExc_PermissionError,
                            "%s starts or signals a process", event);
    case EFFECT_SOCKET:
        return !wraps_socket_pair(event, args) &&
               guard_refuse(RULE_AUDIT_SOCKET, PyExc_PermissionError, "%s uses the network", event);
    case EFFECT_NATIVE:
        return refuses_native(event, args);
    default:
        return refuses_code(event);
    }
}

static int hear(const char *event, PyObject *args, void *unused)
{
    (void)unused;
    if (grants_open && refuses_granted_open(event, args))
        return -1;
    unsigned char first = (unsigned char)event[0];
    for (size_t i = 0; i < watches[first].count; i++) {
        const struct watch *watch = &watches[first].items[i];
        if (strncmp(event, watch->event, watch->len) == 0 && refuses(watch->effect, event, args))
            return -1;
    }
    return 0;
}

bool audit_arm(const struct places *places)
{
    run_places = places;
    return (watch_count == 0 && !grants_open) || PySys_AddAuditHook(hear, NULL) == 0;
}

void audit_rehearse(void)
{
    if (run_places && watch_count)
        rights_at("/");
}
