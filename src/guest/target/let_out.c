#include "guest/target/let_out.h"

#include "base/digest.h"
#include "base/text.h"
#include "guest/cpython/operations.h"
#include "guest/observer/call_stack.h"
#include "guest/observer/escaped_exceptions.h"
#include "guest/observer/observer.h"
#include "guest/observer/tree_walkers.h"
#include "policy/target/target_paths.h"
#include "protocol/notice.h"

/* What a walk down the traceback has found so far. */
struct origin {
    const struct policy *policy;
    PyObject *error;
    bool is_below_snippet;
    const struct node_mark *node; /* that a tree walker was last at */
    bool is_targets;
    int line; /* the snippet's innermost */
    uint64_t place;
};

static bool stands_for(PyObject *error, PyObject *name, PyObject *globals)
{
    PyObject *value = globals ? PyDict_GetItem(globals, name) : NULL;
    if (value == error || strcmp(cpython_text(name), type_name(Py_TYPE(error))) == 0 ||
        value == (PyObject *)Py_TYPE(error))
        return true;
    return PyErr_GivenExceptionMatches(error, PyExc_SystemExit) &&
           (text_among(cpython_text(name), "exit quit") ||
            (value && value == PySys_GetObject("exit")));
}

/* A statement's arguments may be on later lines than the call that they come before. */
static bool statement_names(PyObject *error, PyCodeObject *code, int offset, PyObject *globals)
{
    PyObject *bytes = PyObject_GetAttrString((PyObject *)code, "co_code");
    int first_line = PyCode_Addr2Line(code, offset);
    bool names_it = false;
    for (; bytes && offset >= 0 && offset < Py_SIZE(bytes) && !names_it;
         offset -= INSTRUCTION_SIZE) {
        int line = PyCode_Addr2Line(code, offset);
        if (line > 0 && line < first_line)
            break;
        int index = operation_name_index((unsigned char *)PyBytes_AsString(bytes), offset);
        names_it = index >= 0 && index < Py_SIZE(code_names(code)) &&
                   stands_for(error, PyTuple_GetItem(code_names(code), index), globals);
    }
    Py_XDECREF(bytes);
    return names_it;
}

/* A class that the frame's module has defined is the target's, however the line comes by it. */
static bool frame_makes(PyObject *error, PyFrameObject *frame, int offset)
{
    PyObject *globals = PyObject_GetAttrString((PyObject *)frame, "f_globals");
    PyObject *own = globals ? PyDict_GetItemString(globals, type_name(Py_TYPE(error))) : NULL;
    bool makes = own == (PyObject *)Py_TYPE(error) ||
                 statement_names(error, frame_code(frame), offset, globals);
    Py_XDECREF(globals);
    return makes;
}

/* The standard library acts for whoever called it. */
static bool acts_for_target(const struct origin *origin, const char *file)
{
    if (policy_owns_path(origin->policy, file))
        return true;
    return file_is_installed(file) &&
           (strstr(file, "-packages/") ||
            (!origin->is_below_snippet && !strstr(file, "_sitebuiltins")));
}

/* Only what comes after the snippet's last step can have raised the exception. */
static void visit(PyFrameObject *frame, int offset, void *context)
{
    struct origin *origin = context;
    PyCodeObject *code = frame_code(frame);
    const char *file = cpython_text(code_filename(code));
    bool is_marked = map_find_text(&observer_map, (uint64_t)code_filename(code));
    bool is_snippets = is_marked && frame_is_snippets(frame);
    const struct node_mark *node = is_marked ? NULL : record_node(frame_record(frame));
    if (is_snippets || (node && node != origin->node)) {
        origin->is_below_snippet = true;
        origin->is_targets = false;
        origin->node = node;
        origin->line = record_snippet_line(frame_record(frame), offset);
    }
    if (!is_snippets && (is_marked || acts_for_target(origin, file)))
        origin->is_targets |= frame_makes(origin->error, frame, offset);
    origin->place = digest_bytes(digest_text(origin->place, file), &offset, sizeof offset);
}

void let_out_report(const struct policy *policy, bool is_control)
{
    bool is_ordinary = PyErr_ExceptionMatches(PyExc_Exception);
    if (is_ordinary && !is_control)
        return;
    PyObject *type;
    PyObject *traceback;
    struct origin origin = {.policy = policy};
    PyErr_Fetch(&type, &origin.error, &traceback);
    PyErr_NormalizeException(&type, &origin.error, &traceback);
    if (!is_ordinary)
        traceback_each_frame(traceback, visit, &origin);
    struct event event = {.line = origin.line,
                          .column = is_ordinary ? 0 : 1 + (int)(origin.place % INT_MAX)};
    if (!origin.is_targets)
        notice_send(NOTICE_LET_OUT, &event, type_name(Py_TYPE(origin.error)));
    PyErr_Restore(type, origin.error, traceback);
}
