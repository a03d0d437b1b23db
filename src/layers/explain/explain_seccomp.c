#include "layers/explain/explain_rows.h"
#include "layers/seccomp/calls.h"

#define KEYS "seccomp.allow, seccomp.deny, seccomp.allow_by_default"

static const struct explanation rules[] = {
    {RULE_SYSCALL_NETWORK, "a system call that makes or uses a socket",
     "Without sockets nothing can be sent anywhere, over any protocol.",
     "keep the data in the snippet: there is no network", KEYS},
    {RULE_SYSCALL_FORK, "a system call that starts a process",
     "Every way of running a command starts with one. Threads are a narrower form, clone:thread.",
     "do the work in this process; threads are allowed", KEYS},
    {RULE_SYSCALL_EXEC, "a system call that replaces the process with a program",
     "A program is not bound by the guards inside the interpreter, and needs no fork.",
     "do the work in Python", KEYS},
    {RULE_SYSCALL_SIGNAL, "a system call that signals another process",
     "It holds on kernels whose Landlock cannot scope signals.", "signal only this process", KEYS},
    {RULE_SYSCALL_METADATA,
     "a system call that changes a file's mode, owner, times, attributes or length by name",
     "Landlock checks none of these, and truncation only from ABI 3.",
     "write the file's contents, and leave the rest", KEYS},
    {RULE_SYSCALL_DANGEROUS, "a system call that opens the kernel or other processes to attack",
     "io_uring does file and network work that no filter sees; ptrace, bpf, mounts and namespaces "
     "are where most kernel escapes begin; another architecture's calls have other numbers.",
     "no ordinary program needs this call", KEYS},
    {RULE_SYSCALL_OTHER, "any other system call that is not allowed",
     "Allowing by list keeps out calls that nobody has thought about, and those of future kernels.",
     "if it is harmless, add it to seccomp.allow in a rule file", KEYS ", seccomp.quiet"},
};

static bool in_force(const struct policy *policy, enum rule rule)
{
    const struct seccomp_rules *seccomp = &policy->rules.seccomp;
    for (size_t i = 0; i < seccomp->deny.count; i++)
        if (call_rule(call_number(seccomp->deny.items[i])) == rule)
            return true;
    return !seccomp->allow_by_default;
}

const struct layer_guide seccomp_guide = {"the kernel's filter on system calls", rules, in_force};
