#include "supervisor/target/target_filter.h"

#include <errno.h>
#include <signal.h>

#include "supervisor/evidence/evidence.h"
#include "supervisor/target/source_lines.h"
#include "supervisor/tracing/registers.h"

static bool is_only_thread(const struct run *run, const struct task *task)
{
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *other = run->tasks.items[i];
        if (other != task && !other->dead && other->process == task->process)
            return false;
    }
    return true;
}

/* Every program goes on without these. */
static bool is_harmless_probe(const struct run *run, const struct task *task)
{
    const struct call *call = &task->call;
    return call->number == SYS_clone3 || call_seeks_source_lines(run, task) ||
           (call_rule_for(call) == RULE_SYSCALL_OTHER &&
            call_set_has(&run->server->syscalls.reduced.quiet, call, task->self));
}

void target_filter_judge(struct run *run, struct task *task, const struct call *call)
{
    struct seccomp_data data;
    if (!registers_filter_data(task->tid, &data))
        return;
    uint32_t verdict = filter_action(task->layers.filters, &data);
    uint32_t action = verdict & SECCOMP_RET_ACTION_FULL;
    /* It is meant for a tracer of the target's, and there is none. */
    task->traced_by_filter = action == SECCOMP_RET_TRACE;
    if (action == SECCOMP_RET_ALLOW || action == SECCOMP_RET_LOG)
        return;
    task->call = *call;
    bool fails = action == SECCOMP_RET_ERRNO || action == SECCOMP_RET_TRACE ||
                 action == SECCOMP_RET_USER_NOTIF;
    int failure = action == SECCOMP_RET_ERRNO ? (int)(verdict & SECCOMP_RET_DATA) : ENOSYS;
    evidence_event(run, task, call_rule_for(call),
                   fails && is_harmless_probe(run, task) ? ACTION_QUIET : ACTION_DENIED,
                   fails ? failure : 0);
    /* The kernel would begin a core dump. */
    if (!fails && action != SECCOMP_RET_TRAP &&
        (action != SECCOMP_RET_KILL_THREAD || is_only_thread(run, task)))
        run_kill_in_place_of(run, task, SIGSYS);
}
