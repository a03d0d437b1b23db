#include "supervisor/tracing/tracer.h"

#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "os/remote.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/evidence/resource_use.h"
#include "supervisor/evidence/timeline.h"
#include "supervisor/target/control.h"
#include "supervisor/target/jail/own_doings.h"
#include "supervisor/target/joining.h"
#include "supervisor/target/resident.h"
#include "supervisor/target/restarted_calls.h"
#include "supervisor/target/target_clock.h"
#include "supervisor/target/target_limits.h"
#include "supervisor/target/target_rulesets.h"
#include "supervisor/tracing/leftovers.h"
#include "supervisor/tracing/registers.h"
#include "supervisor/tracing/syscall_stops.h"
#include "supervisor/tracing/take_notice.h"

#define SYSCALL_STOP (SIGTRAP | 0x80)
#define SIGNAL_BIT(number) (1ULL << ((number)-1))

/* A new thread can stop before its parent reports it. It waits here, and never runs unknown. */
static pid_t *newborn;
static size_t newborn_count;

static bool claim_newborn(pid_t tid)
{
    for (size_t i = 0; i < newborn_count; i++) {
        if (newborn[i] == tid) {
            newborn[i] = newborn[--newborn_count];
            return true;
        }
    }
    return false;
}

static int event_of(int status)
{
    return status >> 16;
}

void tracer_handle_stranger(const struct task_change *change)
{
    claim_newborn(change->tid);
    if (!WIFSTOPPED(change->status))
        return;
    if (event_of(change->status) == PTRACE_EVENT_STOP) {
        *ARRAY_PUSH(newborn, newborn_count) = change->tid;
        return;
    }
    kill(change->tid, SIGKILL);
    ptrace(PTRACE_CONT, change->tid, 0, 0);
}

static unsigned long event_message(pid_t tid)
{
    unsigned long message = 0;
    ptrace(PTRACE_GETEVENTMSG, tid, 0, &message);
    return message;
}

static void resume(const struct run *run, struct task *task, bool to_result, int signal)
{
    bool stops =
        to_result || task->in_followed_call || task->layers.filters || timeline_follows_calls(run);
    task->awaited = to_result;
    ptrace(stops ? PTRACE_SYSCALL : PTRACE_CONT, task->tid, 0, signal);
}

static enum resumption note_birth(struct run *run, struct task *parent)
{
    pid_t tid = (pid_t)event_message(parent->tid);
    bool probing = parent->probing || parent->about_to_probe;
    parent->spawning = parent->about_to_probe = false;
    /* One that was killed at once may have been waited for already. */
    siginfo_t info;
    if (tid <= 0 ||
        waitid(P_PID, (id_t)tid, &info, WEXITED | WSTOPPED | WNOHANG | WNOWAIT | __WALL) != 0)
        return RESUME_FREELY;
    struct task *child = tasks_add_child(&run->tasks, parent, tid);
    child->origin_line = evidence_line(run, parent);
    child->is_jails_own = parent->is_jails_own;
    child->probing = probing && (parent->probing || child->process != parent->process);
    if (child->process != parent->process)
        target_rulesets_inherit(run, parent->process, child->process);
    if (child->process == parent->process)
        child->from_import = parent->from_import;
    else if (parent->tid != run->target.resident && control_explains(run, "spawn", ""))
        child->started_by = parent->process;
    if (run->end.begun)
        kill(tid, SIGKILL);
    if (claim_newborn(tid))
        resume(run, child, false, 0);
    return resident_hand_over(run, parent, child) ? RESUME_NOT : RESUME_FREELY;
}

/* A thread that execs takes over its process's id. */
static void note_exec(struct run *run, struct task *task)
{
    struct task *caller = tasks_find(&run->tasks, (pid_t)event_message(task->tid));
    caller = caller ? caller : task;
    enum doer doer = own_doings_confirm_program(run, task, caller->program_doer);
    task->probing = caller->probing && caller->runs_system_program;
    if (task->probing) {
        char *detail = xasprintf("%s: a library started this as it was imported", caller->program);
        if (!control_explains(run, note_names[NOTE_PROBE], detail))
            result_add_note(&run->result, &(struct note){.kind = NOTE_PROBE, .detail = detail});
        free(detail);
    } else {
        const char *program = caller->program ? caller->program : "a program was started";
        if (!evidence_add_breach_by(run, doer, BREACH_EXEC, program))
            joining_invite(run, task);
    }
    /* A script may leave its input to another interpreter. */
    bool is_python = caller->program && strstr(caller->program, "/python");
    run->target.turn.ran_text |= is_python && policy_is_observable(run->server->plan->policy);
    task->is_jails_own = doer == DOER_DEFENCE && !is_python;
    task->layers = caller->layers;
    task->origin_line = caller->origin_line;
    task->foreign = true;
    task->facts = (struct interpreter_facts){0};
    task->spawning = false;
    timeline_call_ended(run, caller, &(int64_t){0});
    if (caller != task)
        tasks_remove(&run->tasks, caller);
}

static bool dumps_core(int number)
{
    return (SIGNAL_BIT(SIGQUIT) | SIGNAL_BIT(SIGILL) | SIGNAL_BIT(SIGTRAP) | SIGNAL_BIT(SIGABRT) |
            SIGNAL_BIT(SIGBUS) | SIGNAL_BIT(SIGFPE) | SIGNAL_BIT(SIGSEGV) | SIGNAL_BIT(SIGXCPU) |
            SIGNAL_BIT(SIGXFSZ) | SIGNAL_BIT(SIGSYS)) &
           SIGNAL_BIT(number);
}

static bool has_default_action(pid_t tid, int number)
{
    struct buf status = {0};
    proc_read(tid, "status", &status);
    uint64_t handled =
        proc_field(buf_text(&status), "SigCgt:", 16) | proc_field(buf_text(&status), "SigIgn:", 16);
    buf_free(&status);
    return !(handled & SIGNAL_BIT(number));
}

/* Returns the signal to deliver. */
static int note_signal(struct run *run, const struct task *task, int number)
{
    siginfo_t info = {0};
    ptrace(PTRACE_GETSIGINFO, task->tid, 0, &info);
    if (number == SIGXCPU && info.si_code == SI_KERNEL &&
        !target_limits_blame(run, task, RESOURCE_CPU, 0) &&
        !limit_was_lowered(&run->ordered.limits, RESOURCE_CPU, task->tid)) {
        evidence_limit(run, task, RESOURCE_CPU, 0);
        run_end(run, true);
    }
    if (info.si_code == SI_KERNEL)
        target_clock_note_signal(run, task, number);
    /* A stop from outside would use up the run's time. */
    if (number == SIGSTOP && info.si_code == SI_USER && !run->decoys.signalled)
        return 0;
    /* Some ways of collecting core dumps heed no limit, so none is ever begun. */
    if (!dumps_core(number) || !has_default_action(task->tid, number))
        return number;
    /* A target may have the snippet in any process. */
    if (run->server->ops->has_control_run && !control_explains(run, "crash", strsignal(number)))
        run->target.turn.crash_signal = number;
    run_kill_in_place_of(run, task, number);
    return 0;
}

/* The last moment at which the snippet's files and decoys are as it left them. */
static void note_last_moment(struct run *run)
{
    resource_use_check_streams(run);
    decoys_check_all(run);
}

static bool ran_out_of_cpu(const struct run *run, uint64_t charged_ms)
{
    uint64_t limit = run->ordered.limits.of[RESOURCE_CPU].figure;
    return limit && charged_ms >= limit;
}

static void note_death(struct run *run, struct task *task, const struct task_change *change)
{
    bool first = task->tid == run->child.pid;
    bool killed = WIFSIGNALED(change->status) && WTERMSIG(change->status) == SIGKILL;
    bool by_targets_limit = killed && !run->end.begun && task->tid == task->process &&
                            target_limits_blame_death(run, task, change->charged_ms);
    tasks_bury(&run->tasks, task);
    if (first) {
        run->end.status = change->status;
        if (killed && !run->end.begun && !run->end.fatal_signal && !by_targets_limit) {
            run->end.stopped = ran_out_of_cpu(run, change->charged_ms);
            if (run->end.stopped)
                evidence_limit(run, NULL, RESOURCE_CPU, 0);
            run->end.lost = !run->end.stopped && !run->decoys.signalled;
        }
        note_last_moment(run);
        run->times.first_ended_ms = clock_ms();
        if (run->end.stopped || run->end.lost || !run_has_started(run))
            run_end(run, run->end.stopped);
    }
    leftovers_check(run);
    run->end.over |= tasks_alive(&run->tasks) == 0;
}

/* The verdict need not wait for the kernel to take a lone process apart. */
static enum resumption note_exit(struct run *run, const struct task *task)
{
    int status = (int)event_message(task->tid);
    if (task->tid != run->child.pid && task->tid == task->process && !run->end.begun &&
        run->server->ops->note_other_end)
        run->server->ops->note_other_end(run, task, status);
    if (task->tid != run->child.pid || run->end.begun)
        return RESUME_FREELY;
    note_last_moment(run);
    run->end.status = status;
    if (run->server->ops->note_end)
        run->server->ops->note_end(run);
    if (tasks_alive(&run->tasks) > 1 || !WIFEXITED(status))
        return RESUME_FREELY;
    run->end.over = true;
    return RESUME_NOT;
}

static void handle_stop(struct run *run, struct task *task, int status)
{
    int event = event_of(status);
    int number = WSTOPSIG(status);
    enum resumption next = RESUME_FREELY;
    int deliver = 0;
    /* So that a time-out of the target's own, which starts later, never comes first. */
    if (run_defence(run)->sets_own_limits)
        resource_use_check_clock(run);
    /* Such a call has done its work, or will never end. */
    if (event && event != PTRACE_EVENT_SECCOMP && event != PTRACE_EVENT_EXEC)
        timeline_call_ended(run, task, NULL);
    if (event == PTRACE_EVENT_CLONE || event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK) {
        next = note_birth(run, task);
    } else if (event == PTRACE_EVENT_EXEC) {
        note_exec(run, task);
    } else if (event == PTRACE_EVENT_EXIT) {
        next = note_exit(run, task);
    } else if (run->end.begun) {
        kill(task->tid, SIGKILL);
    } else if (event == PTRACE_EVENT_SECCOMP) {
        next = call_began(run, task);
    } else if (event == PTRACE_EVENT_STOP) {
        if (number == SIGTRAP && task->layers.filters)
            restart_note_interruption(task);
        if (number != SIGTRAP && ptrace(PTRACE_LISTEN, task->tid, 0, 0) == 0)
            next = RESUME_NOT;
    } else if (number == SYSCALL_STOP) {
        call_stopped(run, task);
    } else if (number == SIGTRAP && run->server->ops->confines_itself &&
               registers_breakpoint(task->tid, NOTICE_MARK, &task->call)) {
        next = take_notice(run, task) ? RESUME_FREELY : RESUME_NOT;
    } else {
        deliver = note_signal(run, task, number);
    }
    timeline_catch_up(run, task);
    if (next != RESUME_NOT)
        resume(run, task, next == RESUME_TO_RESULT, deliver);
}

bool tracer_next_change(struct task_change *change)
{
    /* A first look leaves a dead process in place, so that its clock can still be read. */
    for (;;) {
        siginfo_t info = {0};
        if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0 || !info.si_pid)
            return false;
        change->charged_ms = info.si_code == CLD_KILLED ? clock_charged_ms(info.si_pid) : 0;
        change->tid = waitpid(info.si_pid, &change->status, WNOHANG | __WALL);
        if (change->tid > 0)
            return true;
    }
}

bool tracer_handle(struct run *run, const struct task_change *change)
{
    struct task *task = run ? tasks_find(&run->tasks, change->tid) : NULL;
    if (task && WIFSTOPPED(change->status))
        handle_stop(run, task, change->status);
    else if (task)
        note_death(run, task, change);
    return task != NULL;
}
