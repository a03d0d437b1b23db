/* Which system calls a run may make: the seccomp layer's decision first, then the cell's. */
#pragma once

#include "layers/seccomp/filter.h"
#include "model/result.h"
#include "policy/policy.h"

struct syscall_policy {
    enum cell_kind cell;
    bool follows_stdin; /* a read of standard input stops, since the snippet is in that */
    bool has_resident;
    struct seccomp_layer layer;
    struct seccomp_layer reduced; /* reduced cell */
    struct call_set cell_allows;  /* full cell */
};

enum ruling {
    RULING_ALLOWED,
    RULING_DENIED,       /* by the layer */
    RULING_QUIET,        /* denied by the layer, as a harmless probe */
    RULING_REDUCED,      /* denied in the layer's place by the reduced cell */
    RULING_BREACH,       /* dangerous, and refused only by the cell */
    RULING_CELL_REFUSES, /* refused by the cell */
};

void syscall_policy_build(struct syscall_policy *syscalls, enum cell_kind cell,
                          const struct policy *policy);
enum ruling syscall_policy_rule(const struct syscall_policy *syscalls, bool layer_on,
                                const struct call *call, pid_t self);
/* Whether a run could make an internet socket. */
bool syscall_policy_allows_sockets(const struct syscall_policy *syscalls, bool layer_on);

/* Each appends a BPF program. The server's has what it takes to confine a child as well. */
bool syscall_policy_compile_for_server(const struct syscall_policy *syscalls, struct buf *program,
                                       struct error *error);
bool syscall_policy_compile_for_run(const struct syscall_policy *syscalls, bool layer_on,
                                    struct buf *program, struct error *error);
