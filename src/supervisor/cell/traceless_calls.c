#include "supervisor/cell/traceless_calls.h"

#include <sys/syscall.h>

#include "layers/seccomp/filter.h"

/* The resident restores the flags of the three streams, and is kept only if /tmp is empty again. */
static const char names[] =
    "brk mmap munmap mremap mprotect madvise msync mincore mbind get_mempolicy membarrier futex "
    "set_robust_list rseq set_tid_address sched_yield arch_prctl exit exit_group "
    "clone fork vfork execve execveat wait4 waitid pidfd_open setsid getsid getpgid getpgrp "
    "open openat creat close close_range read readv pread64 write writev pwrite64 lseek ftruncate "
    "fsync fdatasync fadvise64 sendfile copy_file_range stat lstat fstat newfstatat statx statfs "
    "fstatfs access "
    "faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir fchdir umask mkdir mkdirat "
    "rmdir unlink unlinkat rename renameat renameat2 symlink symlinkat dup dup2 dup3 pipe pipe2 "
    "eventfd2 "
    "fcntl:basic ioctl:basic socketpair sendto:connected recvfrom getsockname getpeername "
    "clock_gettime clock_getres clock_nanosleep gettimeofday time times nanosleep poll ppoll "
    "select "
    "pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait pause alarm getitimer setitimer "
    "restart_syscall rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend "
    "rt_sigtimedwait sigaltstack getpid getppid gettid getuid geteuid getgid getegid getgroups "
    "getrusage getrlimit setrlimit prlimit64:self sched_getaffinity getpriority getcpu getrandom "
    "uname sysinfo "
    "prctl seccomp landlock_create_ruleset landlock_add_rule landlock_restrict_self";

static const struct call_set *traceless(void)
{
    static struct call_set set;
    if (!set.forms[SYS_read])
        call_set_add_words(&set, names);
    return &set;
}

bool call_is_traceless(const struct call *call, pid_t self)
{
    return call_set_has(traceless(), call, self);
}

bool call_is_always_traceless(int number)
{
    return traceless()->forms[number] == FORM_ANY;
}
