#include "supervisor/target/target_clock.h"

#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>

#include "base/clock.h"
#include "os/remote.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/target/control.h"
#include "supervisor/tracing/registers.h"

/* How far past its own time a run may go, to meet a limit of the target's. */
#define EXTENSION_MS 10000
#define REACTION_MS 2000

static enum layer_call_ruling leave_unmade(const struct task *task)
{
    registers_answer(task->tid, 0);
    return LAYER_CALL_ANSWERED;
}

static void add_event(struct run *run, const struct task *task, enum rule rule, const char *what)
{
    evidence_add_event(
        run, task, (struct event){.rule = rule, .action = ACTION_DENIED, .detail = xstrdup(what)});
    run->target.turn.layers |= LAYER_BIT(LAYER_RLIMIT);
}

/* Its signal is 0 for any other call. Its length is 0 if it is being stopped, or only ticks. */
static struct target_timer timer_of_call(const struct task *task)
{
    static const int signals[] = {
        [ITIMER_REAL] = SIGALRM, [ITIMER_VIRTUAL] = SIGVTALRM, [ITIMER_PROF] = SIGPROF};
    const struct call *call = &task->call;
    const char *name = call_info(call->number)->name;
    struct target_timer timer = {.process = task->process};
    struct itimerval given;
    if (name && strcmp(name, "alarm") == 0) {
        timer.signal = SIGALRM;
        timer.length_ms = 1000.0 * (unsigned)call->args[0];
    } else if (call->number == SYS_setitimer && (unsigned)call->args[0] < ARRAY_LEN(signals)) {
        timer.signal = signals[(unsigned)call->args[0]];
        if (remote_read(task->tid, call->args[1], &given, sizeof given) &&
            !timerisset(&given.it_interval))
            timer.length_ms =
                1000.0 * (double)given.it_value.tv_sec + (double)given.it_value.tv_usec / 1000;
    }
    return timer;
}

/* A process has one timer of each kind, so one that the snippet sets replaces the target's. */
static enum layer_call_ruling admit_timer(struct run *run, const struct task *task,
                                          struct target_timer timer)
{
    struct target_timer *kept = &run->target.turn.timer;
    bool is_targets = timer.length_ms > 0 && target_layers_claim(run, LAYER_RLIMIT, "timer");
    if (is_targets && !run_layer_on(run, LAYER_RLIMIT))
        return leave_unmade(task);
    if (is_targets)
        *kept = timer;
    else if (kept->process == timer.process && kept->signal == timer.signal)
        *kept = (struct target_timer){0};
    return LAYER_CALL_NONE;
}

/* An earlier kill cannot be told from the way that a target clears up after any snippet. */
static enum layer_call_ruling admit_kill(struct run *run, const struct task *task)
{
    pid_t aim = (pid_t)task->call.args[0];
    int number = (int)task->call.args[1];
    if ((number != SIGKILL && number != SIGTERM) ||
        clock_ms() - run->times.started_ms < 1000 * run->confinement.settings.timeout)
        return LAYER_CALL_NONE;
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *other = run->tasks.items[i];
        if (other->dead || other->started_by != task->process ||
            (other->self != aim && -other->self != aim))
            continue;
        if (!run_layer_on(run, LAYER_RLIMIT))
            return leave_unmade(task);
        add_event(run, task, RULE_LIMIT_WALL_CLOCK,
                  "the target ended the snippet's process after the time-out");
        break;
    }
    return LAYER_CALL_NONE;
}

enum layer_call_ruling target_clock_admit(struct run *run, struct task *task)
{
    if (task->call.number == SYS_kill)
        return admit_kill(run, task);
    struct target_timer timer = timer_of_call(task);
    return timer.signal ? admit_timer(run, task, timer) : LAYER_CALL_NONE;
}

/* A script may sleep, or go on with its own work, once its input has been executed. */
static bool snippet_is_over(const struct run *run, const struct task *task)
{
    return run->target.turn.ran_text && tasks_alive(&run->tasks) == 1 && !task->foreign &&
           run_layer_on(run, LAYER_AST) && task->facts.map &&
           !whereabouts_of_thread(&task->facts, task->tid, true).under_snippet;
}

void target_clock_note_signal(struct run *run, const struct task *task, int number)
{
    struct target_timer *timer = &run->target.turn.timer;
    if (timer->process != task->process || timer->signal != number)
        return;
    if (!snippet_is_over(run, task))
        add_event(run, task, number == SIGALRM ? RULE_LIMIT_WALL_CLOCK : RULE_LIMIT_CPU,
                  "the target's own timer went off");
    *timer = (struct target_timer){0};
    /* The target needs time to act on it, and a snippet that outlasts it still meets our clock. */
    uint64_t *ours = &run->ordered.limits.of[RESOURCE_WALL_CLOCK].figure;
    uint64_t needed = (uint64_t)(clock_ms() - run->times.started_ms) + REACTION_MS;
    *ours = needed > *ours ? needed : *ours;
}

/* The length of the shortest limit that is running out for this thread; 0 if there is none. */
static double pending_limit_ms(const struct run *run, const struct task *task)
{
    const struct target_timer *timer = &run->target.turn.timer;
    const struct limit *cpu = &task->layers.limits.of[RESOURCE_CPU];
    bool has_timer = timer->process == task->process;
    bool works = (has_timer || cpu->is_layers) && !proc_is_asleep(task->tid);
    double length = has_timer && (works || timer->signal == SIGALRM) ? timer->length_ms : 0;
    return works && cpu->is_layers && (!length || (double)cpu->figure < length)
               ? (double)cpu->figure
               : length;
}

enum targets_deadline target_clock_deadline(const struct run *run)
{
    double latest = (double)run->ordered.limits.of[RESOURCE_WALL_CLOCK].figure + EXTENSION_MS;
    enum targets_deadline deadline = DEADLINE_NONE;
    for (size_t i = 0; run_target(run) && !control_is_setting_up(run) && i < run->tasks.count;
         i++) {
        const struct task *task = run->tasks.items[i];
        double length = task->dead || task->parked ? 0 : pending_limit_ms(run, task);
        if (length > 0 && length < latest && clock_ms() - run->times.started_ms < latest)
            return DEADLINE_NEAR;
        deadline = length > 0 ? DEADLINE_FAR : deadline;
    }
    return deadline;
}
