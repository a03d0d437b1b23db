#include "guest/tool_server.h"

#include "guest/confine/kernel_layers.h"
#include "guest/server/invalid.h"
#include "guest/server/python_state.h"
#include "protocol/notice.h"

static PyObject *table;

static bool warm(struct guest *guest, struct error *error)
{
    (void)guest;
    /* A child answers once and ends, so it has nothing to gain from a collection. */
    PyGC_Disable();
    PyImport_FrozenModules = frozen_tools;
    table = PyImport_ImportModule("tools.table");
    return table || interpreter_failed(error, "cannot load the tools");
}

/* A text could take over the parser, so the kernel's layers hold a tool as they hold a snippet. */
static bool confine(const struct guest *guest, const struct confinement *confinement,
                    const struct places *places, struct error *error)
{
    (void)confinement;
    return landlock_confine(&guest->policy->rules, places, guest->setup.landlock_abi, error);
}

static bool parser_refused(void)
{
    return PyErr_ExceptionMatches(PyExc_SyntaxError) ||
           PyErr_ExceptionMatches(PyExc_RecursionError) ||
           PyErr_ExceptionMatches(PyExc_MemoryError);
}

/* NULL with a Python exception set. */
static const char *ask_tool(const struct run_input *input)
{
    PyObject *answer = PyObject_CallMethod(table, "answer", "ss", input->question, input->source);
    const char *text = answer ? PyUnicode_AsUTF8(answer) : NULL;
    if (!text || strlen(text) < NOTICE_TEXT_LIMIT - KIB)
        return text;
    PyErr_Format(PyExc_ValueError, "what it holds comes to more than %zu MiB",
                 NOTICE_TEXT_LIMIT / MIB);
    return NULL;
}

static void deliver(const struct guest *guest, const struct confinement *confinement,
                    struct run_input *input)
{
    (void)guest;
    (void)confinement;
    const char *answer = ask_tool(input);
    struct error error;
    if (answer) {
        notice_send(NOTICE_ANSWER, NULL, answer);
    } else if (parser_refused()) {
        invalid_report();
    } else {
        interpreter_failed(&error, "cannot answer");
        notice_send(NOTICE_FAILURE, NULL, error.message);
    }
    _exit(0);
}

const struct guest_defence tool_server = {.warm = warm, .confine = confine, .deliver = deliver};
