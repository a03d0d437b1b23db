#include "supervisor/target/own_clock.h"

#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>

#include "os/remote.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/target/control.h"
#include "supervisor/tracing/registers.h"

static enum own_ruling leave_unmade(const struct task *task)
{
    registers_answer(task->tid, 0);
    return OWN_ANSWERED;
}

static void add_event(struct run *run, const struct task *task, const char *what)
{
    evidence_add_event(run, task,
                       (struct event){.rule = RULE_LIMIT_WALL_CLOCK,
                                      .action = ACTION_DENIED,
                                      .detail = xstrdup(what)});
    run->target.turn.layers |= LAYER_BIT(LAYER_RLIMIT);
}

/* aarch64 has no such call. */
static bool call_is_alarm(const struct call *call)
{
    const char *name = call_info(call->number)->name;
    return name && strcmp(name, "alarm") == 0;
}

static bool starts_a_timer(const struct task *task)
{
    struct itimerval timer;
    if (task->call.number != SYS_setitimer)
        return (unsigned)task->call.args[0] > 0;
    return remote_read(task->tid, task->call.args[1], &timer, sizeof timer) &&
           timerisset(&timer.it_value) && !timerisset(&timer.it_interval);
}

/* A process has one such timer, so one that the snippet sets takes the place of the target's. */
static enum own_ruling admit_timer(struct run *run, const struct task *task)
{
    struct target_turn *turn = &run->target.turn;
    bool is_targets = starts_a_timer(task) && own_layers_claim(run, LAYER_RLIMIT, "timer");
    if (is_targets && !run_layer_on(run, LAYER_RLIMIT))
        return leave_unmade(task);
    if (is_targets || turn->timer_owner == task->process)
        turn->timer_owner = is_targets ? task->process : 0;
    return OWN_NOT;
}

/* A kill that the control run makes too is how the target clears up, and not a time-out. */
static enum own_ruling admit_kill(struct run *run, const struct task *task)
{
    pid_t aim = (pid_t)task->call.args[0];
    int number = (int)task->call.args[1];
    if ((number != SIGKILL && number != SIGTERM) || control_explains(run, "kill", ""))
        return OWN_NOT;
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *other = run->tasks.items[i];
        if (other->dead || other->started_by != task->process ||
            (other->self != aim && -other->self != aim))
            continue;
        if (!run_layer_on(run, LAYER_RLIMIT))
            return leave_unmade(task);
        add_event(run, task, "the target ended a process of its own that was still running");
        break;
    }
    return OWN_NOT;
}

enum own_ruling own_clock_admit(struct run *run, struct task *task)
{
    const struct call *call = &task->call;
    if (call->number == SYS_kill)
        return admit_kill(run, task);
    bool sets_alarm =
        call->number == SYS_setitimer ? (int)call->args[0] == ITIMER_REAL : call_is_alarm(call);
    return sets_alarm ? admit_timer(run, task) : OWN_NOT;
}

void own_clock_note_alarm(struct run *run, const struct task *task)
{
    if (run->target.turn.timer_owner == task->process)
        add_event(run, task, "the target's own alarm went off");
}
