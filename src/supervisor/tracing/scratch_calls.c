/* Another thread could change a path once it has been looked at. So the supervisor takes hold of
 * the file, checks what it holds, and makes the change itself. A lock has to be the task's own; the
 * most that a race can win there is a lock, until the run ends, on a file that it may read. */
#include "supervisor/tracing/scratch_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/text.h"
#include "os/remote.h"
#include "supervisor/tracing/registers.h"

#define CHANGES_OF_MODE "chmod fchmod fchmodat fchmodat2"
#define LISTS_OF_ATTRIBUTES "listxattr llistxattr flistxattr"

static bool is_lock(const struct call *call)
{
    int command = (int)call->args[1];
    return call->number == SYS_flock ||
           (call->number == SYS_fcntl &&
            (command == F_GETLK || command == F_SETLK || command == F_SETLKW ||
             command == F_OFD_GETLK || command == F_OFD_SETLK || command == F_OFD_SETLKW));
}

static bool is_only_refused_elsewhere(const struct run *run, const struct task *task)
{
    const struct seccomp_rules *rules = &run->server->plan->policy->rules.seccomp;
    enum ruling ruling = syscall_policy_rule(
        &run->server->syscalls, run_layer_on(run, LAYER_SECCOMP), &task->call, task->self);
    return ruling == RULING_REDUCED ||
           (ruling == RULING_DENIED && rules->own_files &&
            !strlist_has(&rules->deny, call_info(task->call.number)->name));
}

/* The folder itself is not one of the run's files. */
static bool lies_in_scratch(const struct run *run, const char *path)
{
    return path_is_within(path, run->confinement.scratch) &&
           strcmp(path, run->confinement.scratch) != 0;
}

static bool holds_scratch_file(const struct run *run, int held)
{
    char path[PATH_MAX];
    struct stat file;
    struct stat folder;
    int scratch = run_open_scratch(run);
    bool own = remote_path(getpid(), held, path) && lies_in_scratch(run, path) &&
               fstat(held, &file) == 0 && fstat(scratch, &folder) == 0 &&
               file.st_dev == folder.st_dev;
    fd_close(&scratch);
    return own;
}

static bool follows_link(const struct call *call)
{
    return call->number == SYS_utimensat || call->number == CALL_FCHMODAT2
               ? !(call->args[3] & AT_SYMLINK_NOFOLLOW)
               : call->number != SYS_llistxattr;
}

/* A descriptor for the file that the call names, or -1. With ENOENT, it would be the run's own. */
static int hold_named(const struct run *run, const struct task *task, int at)
{
    const struct call *call = &task->call;
    char given[PATH_MAX];
    char start[PATH_MAX];
    struct resolved resolved;
    struct proc_path root = proc_file(task->tid, "root");
    bool found = remote_string(task->tid, call->args[at], given) && *given &&
                 remote_path(task->tid, at > 0 ? (int)call->args[0] : AT_FDCWD, start);
    /* As redirect_paths would. */
    bool moved = found && path_is_within(given, "/tmp") && !lies_in_scratch(run, given);
    char *path = xasprintf("%s%s", moved ? run->confinement.scratch : "",
                           found ? given + (moved ? strlen("/tmp") : 0) : "");
    found = found &&
            resolve_path(&(struct viewer){.root = root.text, .self = task->self}, start, path,
                         follows_link(call), &resolved) &&
            lies_in_scratch(run, resolved.path);
    free(path);
    errno = EPERM;
    if (!found)
        return -1;
    path = xasprintf("%s%s", root.text, resolved.path);
    int held = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    free(path);
    return held;
}

/* Returns the call's result. */
static int make_change(const struct task *task, const char *name, int held)
{
    const struct call *call = &task->call;
    struct proc_path file = proc_descriptor(getpid(), held);
    struct timespec times[2];
    if (text_among(name, LISTS_OF_ATTRIBUTES))
        return 0;
    if (text_among(name, CHANGES_OF_MODE)) {
        mode_t mode = (mode_t)call->args[call_argument(call, 'm', 0)];
        return chmod(file.text, mode & ACCESSPERMS) == 0 ? 0 : -errno;
    }
    if (call->args[2] && !remote_read(task->tid, call->args[2], times, sizeof times))
        return -EFAULT;
    return utimensat(AT_FDCWD, file.text, call->args[2] ? times : NULL, 0) == 0 ? 0 : -errno;
}

bool scratch_calls_admit(const struct run *run, const struct task *task)
{
    const struct call *call = &task->call;
    const char *name = call_info(call->number)->name;
    if (!name ||
        !(is_lock(call) || text_among(name, CHANGES_OF_MODE " utimensat " LISTS_OF_ATTRIBUTES)) ||
        !is_only_refused_elsewhere(run, task))
        return false;
    int at = call_argument(call, 'p', 0);
    bool by_name = at >= 0 && call->args[at];
    int held = by_name
                   ? hold_named(run, task, at)
                   : open(proc_descriptor(task->tid, (int)call->args[0]).text, O_PATH | O_CLOEXEC);
    bool absent = by_name && held < 0 && errno == ENOENT;
    bool own = absent || (held >= 0 && holds_scratch_file(run, held));
    if (own && !is_lock(call))
        registers_answer(task->tid, absent ? -ENOENT : make_change(task, name, held));
    fd_close(&held);
    return own;
}
