#include "supervisor/tracing/syscall_stops.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "os/remote.h"
#include "supervisor/evidence/attribution.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/evidence/resource_use.h"
#include "supervisor/evidence/timeline.h"
#include "supervisor/target/control.h"
#include "supervisor/target/jail/input_lines.h"
#include "supervisor/target/jail/own_doings.h"
#include "supervisor/target/own_namespaces.h"
#include "supervisor/target/resident.h"
#include "supervisor/target/restarted_calls.h"
#include "supervisor/target/target_filter.h"
#include "supervisor/target/target_layers.h"
#include "supervisor/target/telling_calls.h"
#include "supervisor/tracing/redirect.h"
#include "supervisor/tracing/registers.h"
#include "supervisor/tracing/scratch_calls.h"
#include "supervisor/tracing/take_notice.h"

/* What a program would hear from a kernel that lacked the thing. */
static int failure_in_cell(const struct call *call)
{
    if (call->number == SYS_socket || call->number == SYS_socketpair)
        return EAFNOSUPPORT;
    if (call->number == SYS_ioctl)
        return ENOTTY;
    return call_info(call->number)->name ? EPERM : ENOSYS;
}

static void refuse_target(struct run *run, const struct task *task)
{
    char *call = call_describe(task->tid, &task->call, 0);
    char *why = xasprintf("target %s needs %s, which the cell refuses: in it a target can have no "
                          "namespace, mount, tracer, or seccomp listener or strict mode of its own",
                          run->server->plan->policy->rules.origin.label, call);
    run_fail(run, why);
    free(why);
    free(call);
}

/* 0 if the call may be made, otherwise the errno to refuse it with. */
static int judge(struct run *run, struct task *task)
{
    const struct call *call = &task->call;
    own_namespaces_note_call(run, task);
    switch (syscall_policy_rule(&run->server->syscalls, run_layer_on(run, LAYER_SECCOMP), call,
                                task->self)) {
    case RULING_DENIED:
        evidence_event(run, task, call_rule_for(call), ACTION_DENIED, EPERM);
        return EPERM;
    case RULING_REDUCED:
        evidence_cell_denial(run, task, call_rule_for(call), EPERM);
        return EPERM;
    case RULING_QUIET:
        evidence_event(run, task, call_rule_for(call), ACTION_QUIET, ENOSYS);
        return ENOSYS;
    case RULING_BREACH:
        if (control_is_setting_up(run) && !run->target.namespace_attempt)
            refuse_target(run, task);
        evidence_breach(run, task, BREACH_SYSCALL, 0);
        return EPERM;
    case RULING_CELL_REFUSES:
        evidence_note(run, task, NOTE_CELL, failure_in_cell(call), "the cell does not allow this");
        return failure_in_cell(call);
    default:
        return resource_use_admit(run, task);
    }
}

/* No run can put a program there. */
static bool names_system_program(const struct run *run, const struct task *task)
{
    char path[PATH_MAX];
    if (!remote_string(task->tid, task->call.args[call_argument(&task->call, 'p', 0)], path))
        return false;
    return !strstr(path, "/../") &&
           (path_is_within(path, "/usr") || path_is_within(path, "/bin") ||
            path_is_within(path, "/sbin") ||
            path_is_within(path, cell_python_prefix(run->server->cell.kind)));
}

static void note_program(struct run *run, struct task *task)
{
    /* Once it succeeds, its arguments are gone, and so is the interpreter. */
    free(task->program);
    task->program = call_describe(task->tid, &task->call, 0);
    task->origin_line = evidence_line(run, task);
    task->program_doer = evidence_doer(run, task);
    task->runs_system_program = task->probing && names_system_program(run, task);
}

/* When this is refused, subprocess tries fork in its place. */
static bool is_vfork(const struct call *call)
{
    return call->number == call_number("vfork") ||
           (call->number == SYS_clone && (call->args[0] & CLONE_VFORK) && !call->args[1]);
}

static enum resumption admit(struct run *run, struct task *task)
{
    const struct call *call = &task->call;
    enum call_role role = call_info(call->number)->role;
    /* Its word counts only while it is still inside an import. */
    if (role == ROLE_SPAWN && task->about_to_probe)
        task->about_to_probe = evidence_whereabouts(run, task).importing;
    if (scratch_calls_admit(run, task))
        return RESUME_FREELY;
    int failure = judge(run, task);
    task->about_to_probe &= !failure || role != ROLE_SPAWN || is_vfork(call);
    if (failure)
        registers_answer(task->tid, -failure);
    /* Its numbers mean other calls, so nothing that it does next could be trusted. */
    if (call->number < 0)
        run_end(run, true);
    if (failure)
        return RESUME_FREELY;

    /* The first process's parent is outside its namespace; the decoy stands in for it. */
    if (call->number == SYS_getppid && task->process == run->child.pid &&
        run->server->cell.kind == CELL_FULL)
        registers_answer(task->tid, CELL_DECOY_PID);
    if (role == ROLE_SIGNAL || (call->number == SYS_fcntl && !call_is_narrow(call, 0)))
        decoys_expect_signal(run);

    if (role == ROLE_EXEC)
        note_program(run, task);
    if (run->server->cell.kind == CELL_REDUCED && redirect_paths(run, task))
        return RESUME_TO_RESULT;
    bool matters = role == ROLE_LOOKUP ? lookup_could_tell(run, task) : role != ROLE_NONE;
    return matters ? RESUME_TO_RESULT : RESUME_FREELY;
}

enum resumption call_began(struct run *run, struct task *task)
{
    struct call *call = &task->call;
    if (!registers_call(task->tid, call)) {
        kill(task->tid, SIGKILL);
        return RESUME_FREELY;
    }
    if (call->number == NOTICE_CALL && call->args[0] == NOTICE_MARK) {
        registers_answer(task->tid, 0);
        return take_notice(run, task) ? RESUME_FREELY : RESUME_NOT;
    }
    /* The filter stops at such a read only so that it can be shortened. */
    if (call_reads_input(run, task) && !task->traced_by_filter)
        return input_lines_admit(run, task) ? RESUME_TO_RESULT : RESUME_FREELY;
    run->decoys.touched = true;
    if (run->server->ops->has_resident)
        resident_note_call(run, task);
    timeline_call_began(run, task, call);
    if (task->traced_by_filter) {
        registers_answer(task->tid, -ENOSYS);
        return RESUME_FREELY;
    }
    enum layer_call_ruling ruling =
        run->server->ops->confines_itself ? target_layers_admit(run, task) : LAYER_CALL_NONE;
    if (ruling != LAYER_CALL_NONE)
        return ruling == LAYER_CALL_MAKE ? RESUME_TO_RESULT : RESUME_FREELY;
    telling_call_began(run, task);
    return admit(run, task);
}

static void check_effects(struct run *run, struct task *task, enum call_role role, int64_t result)
{
    const struct call *call = &task->call;
    int flags = call_open_flags(call);
    if (role == ROLE_OPEN && !(flags & O_PATH) && (flags & O_ACCMODE) != O_WRONLY) {
        decoys_check_opened(run, task, (int)result);
        own_doings_note_opened(run, task, (int)result);
    }
    if (role == ROLE_METADATA && call_names_decoy(run, task))
        evidence_breach(run, task, BREACH_WRITE, 0);
    if (role == ROLE_SIGNAL)
        decoys_check_signalled(run, task);
    else if (role != ROLE_MAP && role != ROLE_DESCRIPTOR && role != ROLE_LOOKUP)
        decoys_check_changed(run, task);
}

static void call_ended(struct run *run, struct task *task, int64_t result)
{
    redirect_undo(task);
    if (call_reads_input(run, task)) {
        input_lines_note_result(run, task, result);
        return;
    }
    target_layers_note_result(run, task, result);
    enum call_role role = call_info(task->call.number)->role;
    resource_use_account(run, task, result);
    if (result >= 0 && run->server->cell.kind == CELL_FULL)
        check_effects(run, task, role, result);
    if (result >= 0)
        return;
    if (role == ROLE_ADDRESS)
        attribute_address_failure(run, task, (int)-result);
    else if (role == ROLE_SIGNAL)
        attribute_signal_failure(run, task, (int)-result);
    else if (call_argument(&task->call, 'p', 0) >= 0)
        attribute_path_failure(run, task, (int)-result);
}

void call_stopped(struct run *run, struct task *task)
{
    struct call call;
    int64_t result;
    task->spawning &= !task->awaited;
    if (registers_result(task->tid, &result)) {
        if (task->layers.filters)
            restart_after_call(task, result);
        if (task->awaited)
            call_ended(run, task, result);
        timeline_call_ended(run, task, &result);
    } else if (registers_call(task->tid, &call)) {
        if (task->layers.filters)
            restart_before_call(task, &call);
        timeline_call_began(run, task, &call);
        if (task->layers.filters)
            target_filter_judge(run, task, &call);
    }
}
