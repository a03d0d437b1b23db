#include "guest/target/joined_python.h"

#include "guest/observer/observer.h"
#include "guest/observer/watch.h"
#include "protocol/notice.h"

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
    if (guest->policy && observer_prepare(&places)) {
        watch_begin(guest->policy, &input);
        atexit(watch_end);
        observer_seek((struct snippet_search){.snippet = input.source});
    } else {
        notice_send_step(&(struct trace_entry){
            .kind = TRACE_LIMIT, .count = 1, .detail = (char *)"another Python cannot be watched"});
    }
    PyErr_Clear();
}
