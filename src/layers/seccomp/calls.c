#include "layers/seccomp/calls.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#define NETWORK RULE_SYSCALL_NETWORK
#define METADATA RULE_SYSCALL_METADATA
#define DANGEROUS(name, signature)                                                                 \
    {                                                                                              \
        name, signature, ROLE_NONE, RULE_SYSCALL_DANGEROUS                                         \
    }

SHORT_ROWS_BEGIN
static const struct call_info table[] = {
    {"stat", "p", ROLE_LOOKUP},
    {"lstat", "p", ROLE_LOOKUP},
    {"newfstatat", "Dp", ROLE_LOOKUP},
    {"statx", "Dp", ROLE_LOOKUP},
    {"access", "p", ROLE_LOOKUP},
    {"faccessat", "Dp", ROLE_LOOKUP},
    {"faccessat2", "Dp", ROLE_LOOKUP},
    {"readlink", "p", ROLE_LOOKUP},
    {"readlinkat", "Dp", ROLE_LOOKUP},
    {"chdir", "p", ROLE_LOOKUP},

    {"open", "pO", ROLE_OPEN},
    {"openat", "DpO", ROLE_OPEN},
    {"creat", "pm", ROLE_OPEN},
    {"mkdir", "pm", ROLE_MAKE_DIR},
    {"mkdirat", "Dpm", ROLE_MAKE_DIR},
    {"mknod", "pm", ROLE_MAKE_NODE},
    {"mknodat", "Dpm", ROLE_MAKE_NODE},
    {"symlink", "sp", ROLE_MAKE_SYMLINK},
    {"symlinkat", "sDp", ROLE_MAKE_SYMLINK},
    {"link", "pp", ROLE_LINK},
    {"linkat", "DpDp", ROLE_LINK},
    {"rename", "pp", ROLE_RENAME},
    {"renameat", "DpDp", ROLE_RENAME},
    {"renameat2", "DpDpx", ROLE_RENAME},
    {"unlink", "p", ROLE_REMOVE},
    {"unlinkat", "Dpx", ROLE_REMOVE},
    {"rmdir", "p", ROLE_REMOVE},

    {"truncate", "pu", ROLE_TRUNCATE, METADATA},
    {"chmod", "pm", ROLE_METADATA, METADATA},
    {"fchmod", "dm", ROLE_METADATA, METADATA},
    {"fchmodat", "Dpm", ROLE_METADATA, METADATA},
    {"fchmodat2", "Dpmx", ROLE_METADATA, METADATA},
    {"chown", "pdd", ROLE_METADATA, METADATA},
    {"lchown", "pdd", ROLE_METADATA, METADATA},
    {"fchown", "ddd", ROLE_METADATA, METADATA},
    {"fchownat", "Dpdd", ROLE_METADATA, METADATA},
    {"utime", "p", ROLE_METADATA, METADATA},
    {"utimes", "p", ROLE_METADATA, METADATA},
    {"futimesat", "Dp", ROLE_METADATA, METADATA},
    {"utimensat", "Dp", ROLE_METADATA, METADATA},
    {"setxattr", "ps", ROLE_METADATA, METADATA},
    {"lsetxattr", "ps", ROLE_METADATA, METADATA},
    {"fsetxattr", "ds", ROLE_METADATA, METADATA},
    {"removexattr", "ps", ROLE_METADATA, METADATA},
    {"lremovexattr", "ps", ROLE_METADATA, METADATA},
    {"fremovexattr", "ds", ROLE_METADATA, METADATA},
    {"listxattr", "p-u"},
    {"llistxattr", "p-u"},
    {"flistxattr", "d-u"},

    {"write", "Wbu", ROLE_WRITE},
    {"pwrite64", "Wbuu", ROLE_WRITE},
    {"writev", "W", ROLE_WRITE},
    {"pwritev", "W", ROLE_WRITE},
    {"pwritev2", "W", ROLE_WRITE},
    {"sendfile", "Wd-u", ROLE_WRITE},
    {"copy_file_range", "d-W-u", ROLE_WRITE},
    {"splice", "d-W", ROLE_WRITE, NETWORK},
    {"ftruncate", "Wu", ROLE_RESIZE},
    {"fallocate", "Wxuu", ROLE_RESIZE},

    {"dup", "d", ROLE_DESCRIPTOR},
    {"dup2", "dd", ROLE_DESCRIPTOR},
    {"dup3", "dd", ROLE_DESCRIPTOR},
    {"fcntl", "dN", ROLE_DESCRIPTOR},
    {"pipe", "", ROLE_DESCRIPTOR},
    {"pipe2", "-x", ROLE_DESCRIPTOR},
    {"eventfd2", "dx", ROLE_DESCRIPTOR},
    {"epoll_create1", "x", ROLE_DESCRIPTOR},
    {"timerfd_create", "dx", ROLE_DESCRIPTOR},
    {"signalfd4", "d", ROLE_DESCRIPTOR},
    {"pidfd_open", "d", ROLE_DESCRIPTOR},
    {"memfd_create", "sx", ROLE_MEMFD},
    {"mmap", "-uYZ", ROLE_MAP},
    {"mremap", "-uu", ROLE_MAP},

    {"socket", "FTd", ROLE_DESCRIPTOR, NETWORK},
    {"socketpair", "FTd", ROLE_DESCRIPTOR, NETWORK},
    {"accept", "d", ROLE_DESCRIPTOR, NETWORK},
    {"accept4", "d", ROLE_DESCRIPTOR, NETWORK},
    {"bind", "dA", ROLE_ADDRESS, NETWORK},
    {"connect", "dA", ROLE_ADDRESS, NETWORK},
    {"sendto", "dbuxA", ROLE_ADDRESS, NETWORK},
    {"sendmsg", "dH", ROLE_ADDRESS, NETWORK},
    {"sendmmsg", "dH", ROLE_ADDRESS, NETWORK},
    {"listen", "dd", ROLE_NONE, NETWORK},
    {"shutdown", "dd", ROLE_NONE, NETWORK},
    {"getsockname", "d", ROLE_NONE, NETWORK},
    {"getpeername", "d", ROLE_NONE, NETWORK},
    {"recvfrom", "d-u", ROLE_NONE, NETWORK},
    {"recvmsg", "d", ROLE_NONE, NETWORK},
    {"recvmmsg", "d", ROLE_NONE, NETWORK},
    {"setsockopt", "ddd", ROLE_NONE, NETWORK},
    {"getsockopt", "ddd", ROLE_NONE, NETWORK},

    {"clone", "C", ROLE_SPAWN, RULE_SYSCALL_FORK},
    {"fork", "", ROLE_SPAWN, RULE_SYSCALL_FORK},
    {"vfork", "", ROLE_SPAWN, RULE_SYSCALL_FORK},
    {"execve", "pV", ROLE_EXEC, RULE_SYSCALL_EXEC},
    {"execveat", "DpV", ROLE_EXEC, RULE_SYSCALL_EXEC},
    {"kill", "dS", ROLE_SIGNAL, RULE_SYSCALL_SIGNAL},
    {"tkill", "dS", ROLE_SIGNAL, RULE_SYSCALL_SIGNAL},
    {"tgkill", "ddS", ROLE_SIGNAL, RULE_SYSCALL_SIGNAL},
    {"rt_sigqueueinfo", "dS", ROLE_SIGNAL, RULE_SYSCALL_SIGNAL},
    {"rt_tgsigqueueinfo", "ddS", ROLE_SIGNAL, RULE_SYSCALL_SIGNAL},
    {"pidfd_send_signal", "dS", ROLE_SIGNAL, RULE_SYSCALL_SIGNAL},

    {"ioctl", "dI"},
    {"prctl", "Px"},
    {"prlimit64", "dR"},
    {"setrlimit", "R"},
    {"setsid", ""},
    {"setpriority", "ddd"},
    {"sched_getaffinity", "d"},
    {"sched_setaffinity", "d"},
    {"flock", "dL"},

    {"read", "d-u"},
    {"pread64", "d-uu"},
    {"readv", "d"},
    {"close", "d"},
    {"lseek", "ddd"},
    {"fstat", "d"},
    {"fsync", "d"},
    {"fdatasync", "d"},
    {"fchdir", "d"},
    {"getdents64", "d"},
    {"getcwd", ""},
    {"umask", "m"},
    {"getpid", ""},
    {"getppid", ""},
    {"getuid", ""},
    {"geteuid", ""},
    {"getgid", ""},
    {"getegid", ""},
    {"uname", ""},
    {"getrandom", "-ux"},
    {"rt_sigaction", "S"},
    {"alarm", "d"},
    {"wait4", "d-x"},

    DANGEROUS("io_uring_setup", "u"),
    DANGEROUS("io_uring_enter", "d"),
    DANGEROUS("io_uring_register", "d"),
    DANGEROUS("bpf", "d"),
    DANGEROUS("perf_event_open", "-dd"),
    DANGEROUS("userfaultfd", "x"),
    DANGEROUS("ptrace", "dd"),
    DANGEROUS("process_vm_readv", "d"),
    DANGEROUS("process_vm_writev", "d"),
    DANGEROUS("pidfd_getfd", "dd"),
    DANGEROUS("seccomp", "dx"),
    DANGEROUS("mount", "sssx"),
    DANGEROUS("umount2", "sx"),
    DANGEROUS("open_tree", "Ds"),
    DANGEROUS("move_mount", "Ds"),
    DANGEROUS("mount_setattr", "Ds"),
    DANGEROUS("fsopen", "s"),
    DANGEROUS("fsconfig", "d"),
    DANGEROUS("fsmount", "d"),
    DANGEROUS("fspick", "Ds"),
    DANGEROUS("chroot", "s"),
    DANGEROUS("pivot_root", "ss"),
    DANGEROUS("unshare", "C"),
    DANGEROUS("setns", "dC"),
    DANGEROUS("open_by_handle_at", "d"),
    DANGEROUS("fanotify_init", "x"),
    DANGEROUS("keyctl", "d"),
    DANGEROUS("add_key", "ss"),
    DANGEROUS("request_key", "ss"),
    DANGEROUS("init_module", "-u"),
    DANGEROUS("finit_module", "d"),
    DANGEROUS("delete_module", "s"),
    DANGEROUS("kexec_load", "x"),
    DANGEROUS("kexec_file_load", "d"),
    DANGEROUS("reboot", "xxx"),
    DANGEROUS("swapon", "s"),
    DANGEROUS("swapoff", "s"),
    DANGEROUS("acct", "s"),
    DANGEROUS("quotactl", "xs"),
    DANGEROUS("syslog", "d"),
    DANGEROUS("iopl", "d"),
    DANGEROUS("ioperm", "xu"),
    DANGEROUS("modify_ldt", "d"),
};
SHORT_ROWS_END

int call_number(const char *name)
{
    char *bare = xmemdup(name, strcspn(name, ":"));
    int number =
        strcmp(bare, "fchmodat2") == 0 ? CALL_FCHMODAT2 : seccomp_syscall_resolve_name(bare);
    free(bare);
    return number < CALL_LIMIT ? number : -1;
}

const struct call_info *call_info(int number)
{
    static const struct call_info unknown = {0};
    static const struct call_info *by_number[CALL_LIMIT];
    if (!by_number[SYS_openat]) {
        for (size_t i = 0; i < ARRAY_LEN(table); i++) {
            int at = call_number(table[i].name);
            if (at >= 0)
                by_number[at] = &table[i];
        }
    }
    return number >= 0 && number < CALL_LIMIT && by_number[number] ? by_number[number] : &unknown;
}

int call_argument(const struct call *call, char letter, int nth)
{
    const char *signature = call_info(call->number)->signature;
    for (int i = 0; signature && signature[i]; i++)
        if (signature[i] == letter && nth-- == 0)
            return i;
    return -1;
}

int call_open_flags(const struct call *call)
{
    int at = call_argument(call, 'O', 0);
    return at < 0 ? O_WRONLY | O_CREAT | O_TRUNC : (int)call->args[at];
}

enum rule call_rule(int number)
{
    enum rule rule = call_info(number)->rule;
    return rule ? rule : RULE_SYSCALL_OTHER;
}

/* New namespaces, and the two ways to get out from under the tracer. */
static bool has_dangerous_arguments(const struct call *call)
{
    const uint64_t flags = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                           CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP | CLONE_UNTRACED |
                           CLONE_PARENT;
    return call->number < 0 || (call->number == SYS_clone && (call->args[0] & flags)) ||
           (call->number == SYS_prctl && (int)call->args[0] == PR_SET_SECCOMP);
}

/* Below ABI 3, Landlock lets a file that may only be read be opened with O_TRUNC. */
static bool truncates_unwritten(const struct call *call)
{
    int flags = call_open_flags(call);
    int access = flags & O_ACCMODE;
    return call_info(call->number)->role == ROLE_OPEN && (flags & O_TRUNC) && access != O_WRONLY &&
           access != O_RDWR;
}

/* A descriptor's owner is sent a signal when it becomes ready. */
static bool names_an_owner(const struct call *call)
{
    int command = (int)call->args[1];
    return call->number == SYS_fcntl && (command == F_SETOWN || command == F_SETOWN_EX);
}

enum rule call_rule_for(const struct call *call)
{
    if (has_dangerous_arguments(call))
        return RULE_SYSCALL_DANGEROUS;
    if (truncates_unwritten(call))
        return RULE_SYSCALL_METADATA;
    return names_an_owner(call) ? RULE_SYSCALL_SIGNAL : call_rule(call->number);
}

static bool is_one_of(uint64_t value, const unsigned *choices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((unsigned)value == choices[i])
            return true;
    return false;
}

bool call_is_narrow(const struct call *call, pid_t self)
{
    /* TCGETS2, which newer C libraries use for isatty, needs a struct that they do not declare. */
    static const unsigned ioctls[] = {TCGETS,  0x802c542a, TIOCGWINSZ, FIONREAD,
                                      FIONBIO, FIOCLEX,    FIONCLEX};
    static const unsigned fcntls[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL};
    pid_t addressee = (pid_t)call->args[0];
    switch (call->number) {
    case SYS_clone:
        return (call->args[0] & CLONE_THREAD) && !has_dangerous_arguments(call);
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
    case SYS_pidfd_open:
        return addressee == self;
    case SYS_socketpair:
        return (int)call->args[0] == AF_UNIX &&
               ((int)call->args[1] & ~(SOCK_CLOEXEC | SOCK_NONBLOCK)) == SOCK_STREAM;
    case SYS_sendto:
        return !call->args[4];
    case SYS_prlimit64:
    case SYS_sched_getaffinity:
        return addressee == 0 || addressee == self;
    case SYS_ioctl:
        return is_one_of(call->args[1], ioctls, ARRAY_LEN(ioctls));
    case SYS_fcntl:
        return is_one_of(call->args[1], fcntls, ARRAY_LEN(fcntls));
    default:
        return call_info(call->number)->role == ROLE_OPEN && !truncates_unwritten(call);
    }
}
