#include "supervisor/cell/syscall_policy.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include "layers/cell/reduced_rules.h"
#include "policy/defence.h"
#include "protocol/notice.h"
#include "supervisor/cell/traceless_calls.h"
#include "supervisor/defence/defence_ops.h"
#include "supervisor/target/telling_calls.h"

/* What the full cell allows beyond the reduced one. System V IPC, message queues, locked memory,
 * inotify and POSIX timers are left out: they hold memory or quotas that the cell could not count.
 */
static const char wider_calls[] =
    "clone fork vfork execve execveat wait4 waitid kill tkill tgkill rt_sigqueueinfo "
    "rt_tgsigqueueinfo pidfd_open pidfd_send_signal setsid getsid setpgid getpgid getpgrp "
    "arch_prctl prctl setrlimit getpriority setpriority sched_getaffinity sched_setaffinity "
    "sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min getresuid "
    "getresgid setuid setgid setreuid setregid setresuid setresgid capget get_robust_list "
    "open openat creat fcntl flock link linkat mknod mknodat truncate fallocate chmod fchmod "
    "fchmodat fchmodat2 chown lchown fchown fchownat utime utimes futimesat utimensat setxattr "
    "lsetxattr "
    "fsetxattr removexattr lremovexattr fremovexattr getxattr lgetxattr fgetxattr listxattr "
    "llistxattr flistxattr statfs fstatfs getdents preadv preadv2 pwritev pwritev2 sendfile splice "
    "copy_file_range fadvise64 mincore mbind get_mempolicy membarrier memfd_create eventfd2 "
    "timerfd_create timerfd_settime timerfd_gettime signalfd4 epoll_pwait2 "
    "socket socketpair bind listen accept accept4 connect shutdown getsockname getpeername sendto "
    "recvfrom sendmsg recvmsg sendmmsg recvmmsg setsockopt getsockopt";

static const char confining_calls[] =
    "clone setsid prctl capset setrlimit sendmsg recvmsg seccomp landlock_create_ruleset "
    "landlock_add_rule landlock_restrict_self";
static const char namespace_calls[] = "unshare setns mount";

void syscall_policy_build(struct syscall_policy *syscalls, enum cell_kind cell,
                          const struct policy *policy)
{
    bool event_loop = policy_has_event_loop(policy);
    syscalls->cell = cell;
    syscalls->has_resident = defence_ops_of(policy)->has_resident;
    syscalls->follows_stdin = defence_of(policy)->reads_stdin;
    seccomp_layer_build(&syscalls->layer, &policy->rules, event_loop);
    seccomp_layer_build(&syscalls->reduced, reduced_cell_rules(), event_loop);
    syscalls->cell_allows = syscalls->reduced.allowed;
    if (cell == CELL_FULL)
        call_set_add_words(&syscalls->cell_allows, wider_calls);
}

static bool is_harmless_prctl(int option)
{
    return option == PR_SET_NAME || option == PR_GET_NAME || option == PR_SET_PDEATHSIG ||
           option == PR_GET_DUMPABLE || option == PR_CAPBSET_READ || option == PR_GET_SECCOMP ||
           option == PR_GET_NO_NEW_PRIVS || option == PR_SET_NO_NEW_PRIVS;
}

/* The calls that the cell refuses for some arguments; with `call` NULL, whether this is one. */
static bool cell_refuses_arguments(int number, const struct call *call)
{
    int first = call ? (int)call->args[0] : 0;
    int second = call ? (int)call->args[1] : 0;
    switch (number) {
    case SYS_socket:
    case SYS_socketpair:
        return !call || (first != AF_UNIX && first != AF_INET && first != AF_INET6);
    case SYS_prctl:
        return !call || !is_harmless_prctl(first);
    case SYS_setrlimit:
        return !call || first == RLIMIT_CORE;
    case SYS_prlimit64:
        return !call || (second == RLIMIT_CORE && call->args[2]);
    case SYS_fcntl:
        return !call || second == F_SETLEASE || second == F_NOTIFY || second == F_SETPIPE_SZ;
    default:
        return false;
    }
}

enum ruling syscall_policy_rule(const struct syscall_policy *syscalls, bool layer_on,
                                const struct call *call, pid_t self)
{
    if (layer_on && !seccomp_layer_allows(&syscalls->layer, call, self))
        return call_set_has(&syscalls->layer.quiet, call, self) &&
                       call_rule_for(call) == RULE_SYSCALL_OTHER
                   ? RULING_QUIET
                   : RULING_DENIED;
    bool dangerous = call_rule_for(call) == RULE_SYSCALL_DANGEROUS;
    bool listed = !dangerous && call_set_has(&syscalls->cell_allows, call, self);
    if (!listed && syscalls->cell == CELL_REDUCED)
        return !dangerous && call_set_has(&syscalls->reduced.quiet, call, self) ? RULING_QUIET
                                                                                : RULING_REDUCED;
    if (dangerous)
        return RULING_BREACH;
    return listed && !cell_refuses_arguments(call->number, call) ? RULING_ALLOWED
                                                                 : RULING_CELL_REFUSES;
}

bool syscall_policy_allows_sockets(const struct syscall_policy *syscalls, bool layer_on)
{
    const struct call socket = {SYS_socket, {AF_INET}};
    const struct call pair = {SYS_socketpair, {AF_UNIX}};
    return syscall_policy_rule(syscalls, layer_on, &socket, 0) == RULING_ALLOWED ||
           syscall_policy_rule(syscalls, layer_on, &pair, 0) == RULING_ALLOWED;
}

bool syscall_policy_compile_for_server(const struct syscall_policy *syscalls, struct buf *program,
                                       struct error *error)
{
    struct call_set direct = syscalls->cell_allows;
    call_set_add_words(&direct, confining_calls);
    /* The supervisor admits it on a run's own files. */
    call_set_add(&direct, "flock");
    if (syscalls->cell == CELL_FULL)
        call_set_add_words(&direct, namespace_calls);
    for (size_t number = 0; number < CALL_LIMIT; number++)
        direct.forms[number] = direct.forms[number] ? FORM_ANY : 0;
    return filter_compile(&direct, &(struct call_set){0}, program, error);
}

/* These could leave something for a target's next snippet, be exposure, or be its own time limit.
 */
static bool matters_to_resident(int number)
{
    return !call_is_always_traceless(number) || call_asks_about_host(number) ||
           number == SYS_setitimer || number == call_number("alarm");
}

bool syscall_policy_compile_for_run(const struct syscall_policy *syscalls, bool layer_on,
                                    struct buf *program, struct error *error)
{
    struct call_set allowed = syscalls->cell_allows;
    struct call_set direct = {0};
    for (int number = 0; number < CALL_LIMIT; number++) {
        allowed.forms[number] &= layer_on ? syscalls->layer.allowed.forms[number] : FORM_ANY;
        if (call_info(number)->role == ROLE_NONE && number != NOTICE_CALL &&
            !cell_refuses_arguments(number, NULL) &&
            !(syscalls->has_resident && matters_to_resident(number)))
            direct.forms[number] = allowed.forms[number];
    }
    if (syscalls->follows_stdin)
        direct.forms[SYS_read] = 0;
    return filter_compile(&direct, &allowed, program, error);
}
