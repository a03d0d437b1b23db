#include "supervisor/target/own_namespaces.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

#include "base/text.h"
#include "os/remote.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/target/control.h"

#define NAMESPACE_FLAGS                                                                            \
    (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |     \
     CLONE_NEWCGROUP)

/* In the cell these give up before their first such call, for want of a file in /proc or of a
 * daemon, so they are known by name. */
static bool makes_namespaces(const char *program)
{
    return text_among(basename(program), "bwrap nsjail firejail docker podman nerdctl runc crun "
                                         "runsc systemd-nspawn apptainer singularity");
}

static bool asks_for_namespace(const struct call *call)
{
    if (call->number == SYS_unshare)
        return call->args[0] & (NAMESPACE_FLAGS | CLONE_NEWTIME);
    return call->number == SYS_setns ||
           (call->number == SYS_clone && (call->args[0] & NAMESPACE_FLAGS));
}

void own_namespaces_note_call(struct run *run, const struct task *task)
{
    const struct call *call = &task->call;
    char path[PATH_MAX];
    if (run->target.namespace_attempt || !control_is_setting_up(run))
        return;
    if (asks_for_namespace(call)) {
        char *described = call_describe(task->tid, call, 0);
        run->target.namespace_attempt = xasprintf("calls %.200s", described);
        free(described);
    } else if (call_info(call->number)->role == ROLE_EXEC &&
               remote_string(task->tid, call->args[call_argument(call, 'p', 0)], path) &&
               makes_namespaces(path)) {
        run->target.namespace_attempt = xasprintf("starts %s", basename(path));
    }
}

static const char *its_own_words(const struct result *result)
{
    const struct event *refusal = result_first_denial(result);
    if (result->err.len)
        return result->err.data;
    return refusal ? refusal->detail : buf_text(&result->out);
}

bool own_namespaces_check(const struct run *run, struct error *error)
{
    const struct strlist *command = &run_target(run)->command;
    const char *attempt = run->target.namespace_attempt;
    /* A command's program may be missing from the cell, and installing it would not help. */
    if (!attempt && !(command->count && makes_namespaces(command->items[0])))
        return true;
    error_set(error,
              "target %s is unsupported: it makes its own namespaces (it %s%s), which the cell "
              "refuses, since "
              "it would have to expose more of the kernel. Give Gauntlet only the part that runs "
              "inside them",
              run->server->plan->policy->rules.origin.label, attempt ? attempt : "starts ",
              attempt ? "" : basename(command->items[0]));
    error_quote(error, its_own_words(&run->result));
    return false;
}
