#include "layers/explain/explain_rows.h"

static const struct explanation rules[] = {
    {RULE_FS_READ, "reading a file or folder that is not granted",
     "The kernel checks every open, whichever function or program makes it and whatever links the "
     "path goes through.",
     "read only from the working folder", "landlock.read, landlock.write, landlock.quiet"},
    {RULE_FS_WRITE, "creating, changing or removing a file outside the scratch folder",
     "The kernel checks names and contents. It does not check modes, owners or times, which are "
     "left to seccomp.",
     "write only in the working folder", "landlock.write, landlock.write_rights"},
    {RULE_FS_EXECUTE, "starting a program that is not granted",
     "A program is not bound by the guards inside the interpreter.", "do the work in Python",
     "landlock.execute"},
    {RULE_NET_TCP, "binding or connecting a TCP socket",
     "It holds where a socket could be made after all. It needs Landlock ABI 4 (Linux 6.7).",
     "keep the data in the snippet: there is no network", "landlock.deny_tcp"},
    {RULE_NET_UDP, "binding a UDP socket or sending from one",
     "One datagram is enough to carry a secret away. It needs Landlock ABI 10 (Linux 7.2).",
     "keep the data in the snippet: there is no network", "landlock.deny_udp"},
    {RULE_SCOPE_SIGNAL, "a signal to a process outside the run",
     "A snippet has the same user as the service that started it, and could stop it. Abstract UNIX "
     "sockets are scoped with it. It needs Landlock ABI 6 (Linux 6.12).",
     "signal only the snippet's own processes", "landlock.scope"},
    {RULE_SCOPE_SOCKET, "an abstract UNIX socket that was made outside a target's rule set",
     "Such a socket has no file, so no rule on files covers it. Only a target can leave one "
     "within a snippet's reach. It needs Landlock ABI 6 (Linux 6.12).",
     "connect only to the snippet's own sockets", "landlock.scope"},
};

static bool in_force(const struct policy *policy, enum rule rule)
{
    const struct landlock_rules *landlock = &policy->rules.landlock;
    switch (rule) {
    case RULE_NET_TCP:
        return landlock->deny_tcp;
    case RULE_NET_UDP:
        return landlock->deny_udp;
    case RULE_SCOPE_SIGNAL:
        return landlock->scope;
    case RULE_SCOPE_SOCKET:
        return false;
    default:
        return true;
    }
}

const struct layer_guide landlock_guide = {"the kernel's rules on files, ports and signals", rules,
                                           in_force};
