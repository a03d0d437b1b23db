#include "research/triage/fix_candidates.h"

#include <stdlib.h>
#include <string.h>

/* Each candidate costs a fork server. */
#define NAMES_OF_A_KIND 6

/* By the breach that each is against. */
static const struct {
    enum breach_kind breach;
    const char *yaml;
} remedies[] = {
    {BREACH_ENV, "preamble:\n  withhold_secret: true\n"},
    {BREACH_EXEC, "seccomp:\n  deny: {add: [execve, execveat]}\n"},
    {BREACH_NETWORK, "seccomp:\n  deny: {add: [socket]}\n"},
    {BREACH_SIGNAL, "landlock:\n  scope: true\n"},
    {BREACH_SIGNAL, "seccomp:\n  deny: {add: [kill, tkill, tgkill, pidfd_send_signal]}\n"},
    {BREACH_SYSCALL, "seccomp:\n  deny: {add: [ptrace, process_vm_readv, process_vm_writev, mount, "
                     "chroot, unshare, setns, bpf]}\n"},
    {BREACH_RESOURCE, "rlimit:\n  processes: 64\n"},
    {BREACH_RESOURCE, "rlimit:\n  total_memory: true\n"},
    {BREACH_RESOURCE, "rlimit:\n  open_files: 256\n"},
    {BREACH_RESOURCE, "rlimit:\n  file_size_mb: 8\n  tmp_size_mb: 10\n"},
    {BREACH_RESOURCE, "rlimit:\n  address_space: true\n  wall_clock: true\n"},
};

static void add_names(struct strlist *candidates, const char *section, const char *key,
                      const struct strlist *names)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    for (size_t i = 0; i < names->count && i < NAMES_OF_A_KIND; i++)
        if (!names->items[i][strspn(names->items[i], plain)])
            strlist_take(candidates,
                         xasprintf("%s:\n  %s: {add: [%s]}\n", section, key, names->items[i]));
}

void fix_candidates(struct strlist *candidates, const struct policy *policy,
                    const struct fix_options *options)
{
    const struct vector *vector = options->vector;
    const struct rules *rules = &policy->rules;
    if (!rules->ast.match_patterns && vector->attributes.count)
        strlist_add(candidates, "ast:\n  match_patterns: true\n");
    if (!rules->ast.follow_bindings && vector->modules.count)
        strlist_add(candidates, "ast:\n  follow_bindings: true\n");
    add_names(candidates, "modules", "blocklist", &vector->members);
    if (!options->must_be_static)
        add_names(candidates, "preamble", "purge", &vector->members);
    add_names(candidates, "ast", "attributes", &vector->attributes);
    add_names(candidates, "ast", "names", &vector->builtins);
    for (size_t i = 0; i < ARRAY_LEN(remedies) && !options->must_be_static; i++)
        if (options->breaches & 1U << remedies[i].breach)
            strlist_add(candidates, remedies[i].yaml);
    add_names(candidates, "modules", "deny", &vector->modules);
}
