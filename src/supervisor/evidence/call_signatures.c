#include "supervisor/evidence/call_signatures.h"

#include "base/strlist.h"
#include "layers/seccomp/calls.h"

/* The calls that have no row in layers/seccomp/calls.c, because no layer treats them specially. */
static const struct {
    const char *signature;
    const char *calls;
} groups[] = {
    {"", "sched_yield pause rt_sigreturn restart_syscall gettid getpgrp sync munlockall vhangup "
         "inotify_init gettimeofday time times sysinfo getcpu capget capset rt_sigpending "
         "rt_sigtimedwait rt_sigsuspend sigaltstack getresuid getresgid nanosleep adjtimex "
         "settimeofday set_tid_address set_thread_area get_thread_area"},
    {"d",
     "exit exit_group setuid setgid setfsuid setfsgid getpgid getsid getgroups setgroups "
     "getitimer setitimer getrusage fstatfs syncfs getdents rt_sigprocmask select pselect6 "
     "sched_setparam sched_getparam sched_getscheduler sched_setattr sched_getattr "
     "sched_get_priority_max sched_get_priority_min sched_rr_get_interval clock_gettime "
     "clock_settime clock_getres clock_adjtime timer_create timer_gettime timer_getoverrun "
     "timer_delete timerfd_gettime epoll_create eventfd signalfd get_robust_list set_mempolicy "
     "pkey_free mq_notify mq_getsetattr sysfs ustat io_setup"},
    {"dd", "setpgid setreuid setregid getpriority ioprio_get sched_setscheduler shmctl msgctl "
           "inotify_rm_watch landlock_add_rule"},
    {"ddd", "setresuid setresgid ioprio_set epoll_ctl semctl kcmp"},
    {"dx", "clock_nanosleep timer_settime timerfd_settime membarrier landlock_restrict_self "
           "process_mrelease quotactl_fd"},
    {"ddx", "close_range semget"},
    {"dd-x", "waitid"},
    {"ddux", "tee"},
    {"du", "migrate_pages move_pages"},
    {"duu", "readahead"},
    {"duud", "fadvise64"},
    {"duux", "sync_file_range"},
    {"dux", "shmget"},
    {"d-u", "semop semtimedop msgsnd msgrcv mq_timedsend mq_timedreceive vmsplice"},
    {"d-d", "epoll_pwait2"},
    {"d-dd", "epoll_wait epoll_pwait"},
    {"d-du", "preadv preadv2"},
    {"d-ud", "process_madvise"},
    {"d--x", "cachestat"},
    {"dXx", "shmat"},
    {"dsx", "inotify_add_watch"},
    {"ds", "fgetxattr"},
    {"dxxDs", "fanotify_mark"},
    {"Ds", "openat2 name_to_handle_at"},
    {"R", "getrlimit"},
    {"s", "statfs uselib mq_unlink sethostname setdomainname"},
    {"sO", "mq_open"},
    {"ss", "getxattr lgetxattr"},
    {"x", "personality mlockall inotify_init1 memfd_secret"},
    {"xx", "msgget pkey_alloc"},
    {"xX", "arch_prctl"},
    {"X", "brk shmdt io_destroy io_cancel"},
    {"Xd", "io_submit"},
    {"Xdd", "io_getevents io_pgetevents"},
    {"Xu", "munmap mincore mlock munlock set_robust_list"},
    {"Xud", "madvise mbind"},
    {"XuY", "mprotect pkey_mprotect"},
    {"Xux", "msync mlock2 remap_file_pages rseq map_shadow_stack"},
    {"Xxd", "futex"},
    {"-u", "ppoll clone3 futex_waitv"},
    {"-ud", "poll"},
    {"-ux", "landlock_create_ruleset"},
    {"--uXx", "get_mempolicy"},
};

const char *call_signature(int number)
{
    static const char *by_number[CALL_LIMIT];
    static bool filled;
    for (size_t group = 0; !filled && group < ARRAY_LEN(groups); group++) {
        struct strlist names = {0};
        strlist_add_words(&names, groups[group].calls);
        for (size_t i = 0; i < names.count; i++)
            if (call_number(names.items[i]) >= 0)
                by_number[call_number(names.items[i])] = groups[group].signature;
        strlist_free(&names);
    }
    filled = true;
    if (call_info(number)->signature)
        return call_info(number)->signature;
    return number >= 0 && number < CALL_LIMIT && by_number[number] ? by_number[number] : "XXXXXX";
}
