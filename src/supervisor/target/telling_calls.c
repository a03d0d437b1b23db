#include "supervisor/target/telling_calls.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

#include "base/file.h"
#include "base/text.h"
#include "os/remote.h"
#include "policy/target/target_paths.h"
#include "supervisor/evidence/attribution.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/target/source_lines.h"

bool call_asks_about_host(int number)
{
    static struct call_set set;
    if (!set.forms[SYS_getuid])
        call_set_add_words(&set, "getuid geteuid getgid getegid getgroups getresuid getresgid "
                                 "getppid getsid getpgid getpgrp uname getcwd");
    return number >= 0 && number < CALL_LIMIT && set.forms[number];
}

/* Where no frames can be read, an import cannot be told from a look at the same files. */
static bool is_telling_path(const struct run *run, const struct task *task, const char *path)
{
    const struct call *call = &task->call;
    bool lists =
        call_info(call->number)->role == ROLE_OPEN && (call_open_flags(call) & O_DIRECTORY);
    bool may_be_import = task->foreign && policy_owns_path(run->server->plan->policy, path);
    bool is_scratch = !strstr(path, "..") && (*path != '/' || path_is_within(path, "/tmp"));
    /* A traceback looks for a file of the name that code was compiled under, such as <string>. */
    if (!*path || basename(path)[0] == '<' || text_among(path, "/dev/null /dev/urandom") ||
        may_be_import || call_seeks_source_lines(run, task))
        return false;
    if (is_scratch)
        return !strlist_has(&run->server->plan->policy->profile.builtins, "open");
    return strstr(path, "..") || !path_is_installations(run, path) || (lists && !task->foreign);
}

static bool is_telling(const struct run *run, const struct task *task)
{
    const struct call *call = &task->call;
    enum call_role role = call_info(call->number)->role;
    int at = call_argument(call, 'p', 0);
    char path[PATH_MAX];
    if (at >= 0)
        return remote_string(task->tid, call->args[at], path) && is_telling_path(run, task, path);
    if (call->number == SYS_socket)
        return !policy_allows_import(run->server->plan->policy, "socket");
    return call_asks_about_host(call->number) ||
           ((role == ROLE_SPAWN || role == ROLE_SIGNAL) && call->number != SYS_clone3 &&
            !call_is_narrow(call, task->self));
}

void telling_call_began(struct run *run, const struct task *task)
{
    if (!run->ordered.watch.budget || run->phase != PHASE_HANDING || task->probing ||
        task->about_to_probe || policy_allows_import(run->server->plan->policy, "os") ||
        !is_telling(run, task))
        return;
    /* Once the snippet's code is known, what happens outside it, and outside the threads that it
     * starts, is the target's. */
    struct whereabouts where = evidence_whereabouts(run, task);
    if (where.importing || (where.knows_snippet && !where.under_snippet && !task->origin_line))
        return;
    char *call = call_describe(task->tid, &task->call, 0);
    evidence_exposing_call(run, task, call);
    free(call);
}
