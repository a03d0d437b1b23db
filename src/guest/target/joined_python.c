#include "guest/target/joined_python.h"

#include "guest/explore/explore.h"
#include "guest/explore/hush.h"
#include "guest/observer/compiled_texts.h"
#include "guest/observer/escaped_exceptions.h"
#include "guest/observer/observer.h"
#include "guest/observer/watch.h"
#include "protocol/notice.h"

/* The target may go on to call this a refusal. */
static int hear_of_uncaught(const char *event, PyObject *args, void *unused)
{
    (void)unused;
    PyObject *traceback = strcmp(event, "sys.excepthook") == 0 && Py_SIZE(args) == 4
                              ? PyTuple_GetItem(args, 3)
                              : NULL;
    if (traceback && PyTraceBack_Check(traceback)) {
        escaped_exception_note(traceback);
        notice_send(NOTICE_TRACEBACK, &(struct event){.line = escaped_exception_line()}, NULL);
    }
    return 0;
}

static const char *entry;

/* A short snippet may well be a part of the target's own text too. */
static void on_found(PyCodeObject *code)
{
    if (compiled_texts_lines(code).count &&
        strcmp(basename(cpython_text(code_filename(code))), entry) != 0) {
        notice_send(NOTICE_SNIPPET_RUN, NULL, NULL);
        explore_follow(code);
    }
}

void joined_python_begin(struct guest *guest)
{
    static struct run_input input;
    if (!cpython_recognise())
        return;
    input.facts = observer_facts();
    notice_use_breakpoint();
    notice_await_input(NOTICE_JOINED, &input);
    guest->policy = policy_decode(input.question, IGNORE_ERROR);
    struct places places = guest_places(guest, NULL);
    if (guest->policy && observer_prepare(guest->policy, &places) &&
        PySys_AddAuditHook(hear_of_uncaught, NULL) == 0) {
        entry = basename(guest->policy->rules.target->entry);
        watch_begin(guest->policy, &input);
        if (input.mode == MODE_EXPLORE)
            hush_prepare();
        explore_begin(guest->policy, &input, input.harmless);
        escaped_exceptions_follow();
        atexit(watch_end);
        observer_seek((struct snippet_search){.snippet = input.source, .found = on_found});
    } else {
        notice_send_step(&(struct trace_entry){
            .kind = TRACE_LIMIT, .count = 1, .detail = (char *)"another Python cannot be watched"});
    }
    PyErr_Clear();
}
