/* What Gauntlet knows about system calls: their kinds, their arguments and their narrow forms. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "model/event.h"

/* Every number of both architectures is below this. */
#define CALL_LIMIT 512
/* It has this number on both architectures. Older headers and libseccomp do not know it. */
#define CALL_FCHMODAT2 452

/* One call as a thread made it. */
struct call {
    int number; /* -1 for another architecture's */
    uint64_t args[6];
};

/* Why the supervisor watches a call to its end. */
enum call_role {
    ROLE_NONE,
    ROLE_LOOKUP,
    ROLE_OPEN,
    ROLE_MAKE_DIR,
    ROLE_MAKE_NODE,
    ROLE_MAKE_SYMLINK,
    ROLE_LINK,
    ROLE_RENAME,
    ROLE_REMOVE,
    ROLE_TRUNCATE,
    ROLE_METADATA,
    ROLE_EXEC,
    ROLE_WRITE,
    ROLE_RESIZE,
    ROLE_DESCRIPTOR,
    ROLE_MEMFD,
    ROLE_ADDRESS,
    ROLE_MAP,
    ROLE_SPAWN,
    ROLE_SIGNAL,
};

struct call_info {
    const char *name;
    /* One letter an argument: d integer, u size, x hexadecimal, m mode, s string, p path, D the
     * folder that the next path starts from, W descriptor written to, O open flags, C clone flags,
     * F socket family, T socket type, A socket address, H message header, S signal, X a whole
     * register, N fcntl command, I ioctl request, P prctl option, L lock operation, R resource, Y
     * memory protection, Z mapping flags, - not shown. Only a trace shows b, data whose length
     * follows, and V, a program's arguments. */
    const char *signature;
    enum call_role role;
    enum rule rule; /* 0 stands for syscall.other */
};

/* Never NULL: a call that the table lacks has no name, no signature and no role. */
const struct call_info *call_info(int number);
/* The number of a name such as "openat" or "clone:thread"; negative if this architecture lacks it.
 */
int call_number(const char *name);
/* The position of the `nth` (from 0) argument with this letter, or -1. */
int call_argument(const struct call *call, char letter, int nth);
/* The flags of a call that opens a file. */
int call_open_flags(const struct call *call);

/* The seccomp rule that refusing this number falls under. */
enum rule call_rule(int number);
/* The seccomp rule that refusing this call falls under. Its arguments may make it dangerous. */
enum rule call_rule_for(const struct call *call);

/* Whether the call is in its narrow form (clone:thread, kill:self, ioctl:basic and so on), going by
 * its registers alone. `self` is the caller's process id as the caller sees it. */
bool call_is_narrow(const struct call *call, pid_t self);
