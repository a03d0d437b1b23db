#include "deploy/container_filter.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/json.h"
#include "layers/cell/reduced_rules.h"

#define ALLOW "SCMP_ACT_ALLOW"
#define NEW_NAMESPACES                                                                             \
    (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |     \
     CLONE_NEWCGROUP)

/* Besides what the reduced cell lets a snippet call. */
static const char *const groups[] = {
    /* The service's sockets, and its channels to the workers. */
    "socketpair bind listen accept accept4 connect shutdown getsockname getpeername getsockopt "
    "setsockopt sendto recvfrom sendmsg recvmsg sendmmsg eventfd2",
    /* Starting, watching and ending runs. */
    "fork vfork execve execveat arch_prctl wait4 waitid setsid setpgid getpgid getpgrp getsid "
    "ptrace process_vm_readv process_vm_writev signalfd4 memfd_create pidfd_open "
    "pidfd_send_signal statfs fstatfs",
    /* Confining them. */
    "seccomp landlock_create_ruleset landlock_add_rule landlock_restrict_self setrlimit",
    /* Changing user: done by a container runtime after it has loaded the filter, and by Gauntlet
     * when it is started as root. */
    "capget capset setfsuid setfsgid setgroups setuid setgid setresuid setresgid getresuid "
    "getresgid",
    /* How runc 1.3 opens files of /proc once it has loaded the filter. The reduced cell refuses
     * it to a snippet. */
    "openat2",
    /* Harmless in a container, and refused by the seccomp layer. A refusal from here would outrank
     * the layer's, and leave no event. */
    "chmod fchmod fchmodat fchmodat2 chown lchown fchown fchownat utime utimes futimesat utimensat "
    "truncate "
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr getxattr lgetxattr "
    "fgetxattr listxattr llistxattr flistxattr creat link linkat mknod mknodat flock fallocate "
    "sendfile splice copy_file_range preadv preadv2 pwritev pwritev2 recvmmsg rt_sigqueueinfo "
    "rt_tgsigqueueinfo getpriority setpriority sched_setaffinity",
};

/* A narrow form, such as "kill:self", counts as the whole call. */
static void add_calls(struct strlist *names, const struct strlist *calls)
{
    for (size_t i = 0; i < calls->count; i++) {
        char *name = xmemdup(calls->items[i], strcspn(calls->items[i], ":"));
        strlist_add_new(names, name);
        free(name);
    }
}

static json_t *allow_by_name(const struct seccomp_rules *reduced)
{
    struct strlist names = {0};
    for (size_t i = 0; i < ARRAY_LEN(groups); i++)
        strlist_add_words(&names, groups[i]);
    add_calls(&names, &reduced->allow);
    add_calls(&names, &reduced->quiet);
    strlist_remove(&names, "clone");
    strlist_sort(&names);
    json_t *rule = json_pack("{so ss}", "names", json_strlist(&names), "action", ALLOW);
    strlist_free(&names);
    return rule;
}

static json_t *allow_by_first_argument(const char *name, const char *comparison, int value)
{
    return json_pack("{s[s] ss s[{si si ss}]}", "names", name, "action", ALLOW, "args", "index", 0,
                     "value", value, "op", comparison);
}

/* One filter serves every policy, since none can be laxer than the reduced cell. */
json_t *container_filter(void)
{
    static const int families[] = {AF_UNIX, AF_INET, AF_INET6};
    json_t *rules = json_pack("[o]", allow_by_name(&reduced_cell_rules()->seccomp));
    for (size_t i = 0; i < ARRAY_LEN(families); i++)
        json_array_append_new(rules, allow_by_first_argument("socket", "SCMP_CMP_EQ", families[i]));
    json_array_append_new(rules,
                          allow_by_first_argument("clone", "SCMP_CMP_MASKED_EQ", NEW_NAMESPACES));
    /* Its flags are in memory, which a filter cannot read. On ENOSYS, glibc uses clone. */
    json_array_append_new(rules, json_pack("{s[s] ss si}", "names", "clone3", "action",
                                           "SCMP_ACT_ERRNO", "errnoRet", ENOSYS));
    return json_pack("{ss s[ss] so}", "defaultAction", "SCMP_ACT_ERRNO", "architectures",
                     "SCMP_ARCH_X86_64", "SCMP_ARCH_AARCH64", "syscalls", rules);
}
