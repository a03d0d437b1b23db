#include "layers/cell/reduced_rules.h"

static const char calls[] =
    "brk mmap munmap mremap mprotect madvise msync futex set_robust_list rseq set_tid_address "
    "sched_yield clone:thread exit exit_group open:basic openat:basic close close_range read "
    "readv pread64 write writev pwrite64 lseek ftruncate fsync fdatasync stat lstat fstat "
    "newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir "
    "fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 symlink symlinkat "
    "dup dup2 dup3 pipe pipe2 fcntl:basic ioctl:basic sendfile copy_file_range clock_gettime "
    "clock_getres clock_nanosleep gettimeofday time times nanosleep poll ppoll select pselect6 "
    "epoll_create1 epoll_ctl epoll_wait epoll_pwait pause alarm getitimer setitimer "
    "restart_syscall rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend "
    "rt_sigtimedwait sigaltstack kill:self tkill:self tgkill:self getpid getppid gettid getuid "
    "geteuid getgid getegid getgroups getrusage getrlimit prlimit64:self sched_getaffinity:self "
    "getcpu getrandom uname sysinfo";

const struct rules *reduced_cell_rules(void)
{
    static struct rules rules = {
        .landlock = {.deny_tcp = true, .deny_udp = true, .scope = true},
        .rlimit = {.address_space = true,
                   .total_memory = true,
                   .wall_clock = true,
                   .file_size_mb = 8,
                   .tmp_size_mb = 10,
                   .open_files = 256,
                   .processes = 64},
    };
    if (rules.seccomp.allow.count == 0) {
        strlist_add_words(&rules.landlock.read, "$python /dev/null /dev/zero /dev/urandom");
        strlist_add_words(&rules.landlock.write, "/tmp /dev/null");
        strlist_add_words(
            &rules.landlock.write_rights,
            "write_file truncate remove_file remove_dir make_reg make_dir make_sym refer");
        strlist_add_words(&rules.landlock.quiet,
                          "/etc/ld.so.cache /etc/localtime /etc/timezone /etc/locale.alias "
                          "/etc/nsswitch.conf /proc/cpuinfo /proc/meminfo "
                          "/proc/stat /proc/filesystems /proc/mounts /proc/self/mounts "
                          "/proc/self/stat /proc/self/status /proc/sys/vm /proc/sys/crypto /sys "
                          "/usr/local/share/fonts");
        strlist_add_words(&rules.seccomp.allow, calls);
        strlist_add_words(&rules.seccomp.quiet, "prctl sched_getaffinity mbind fadvise64 statfs");
    }
    return &rules;
}
