#include "supervisor/target/restarted_calls.h"

#include <sys/syscall.h>

#include "base/clock.h"
#include "supervisor/tracing/registers.h"

/* ERESTART_RESTARTBLOCK, which only a tracer ever sees. */
#define TO_BE_RESUMED (-516)
#define POLL_TIMEOUT 2

void restart_note_interruption(struct task *task)
{
    int number = registers_latest_call(task->tid);
    if (task->sleep.interrupted || number < 0 || number == SYS_restart_syscall)
        return;
    task->sleep =
        (struct interrupted_sleep){.number = number, .began_ms = clock_ms(), .interrupted = true};
}

static bool filter_allows_call(const struct task *task)
{
    struct seccomp_data data;
    return !registers_filter_data(task->tid, &data) ||
           (filter_action(task->layers.filters, &data) & SECCOMP_RET_ACTION_FULL) ==
               SECCOMP_RET_ALLOW;
}

/* Python waits by poll, or until a given time. So only poll has to be told how much is left. */
static void shorten_poll(struct task *task, const struct call *call)
{
    struct interrupted_sleep *sleep = &task->sleep;
    if (call->number != call_number("poll") || (int)call->args[POLL_TIMEOUT] <= 0)
        return;
    sleep->timeout = call->args[POLL_TIMEOUT];
    double left = (int)sleep->timeout - (clock_ms() - sleep->began_ms);
    registers_set_argument(task->tid, POLL_TIMEOUT, left > 0 ? (uint64_t)left + 1 : 0, false);
}

void restart_before_call(struct task *task, struct call *call)
{
    bool resumes = call->number == SYS_restart_syscall && task->sleep.interrupted;
    task->sleep.interrupted = false;
    if (!resumes) {
        task->sleep = (struct interrupted_sleep){.number = call->number, .began_ms = clock_ms()};
    } else if (!filter_allows_call(task)) {
        call->number = task->sleep.number;
        registers_set_call(task->tid, call->number);
        shorten_poll(task, call);
    }
}

void restart_after_call(struct task *task, int64_t result)
{
    /* A caller expects its registers back. */
    if (task->sleep.timeout)
        registers_set_argument(task->tid, POLL_TIMEOUT, task->sleep.timeout, true);
    task->sleep.timeout = 0;
    task->sleep.interrupted = result == TO_BE_RESUMED;
}
