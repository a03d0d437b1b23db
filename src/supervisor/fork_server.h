/* Starting a worker's fork server. */
#pragma once

#include "policy/defence.h"
#include "protocol/guest_protocol.h"
#include "protocol/worker_protocol.h"
#include "supervisor/cell/cell.h"
#include "supervisor/cell/syscall_policy.h"
#include "supervisor/defence/defence_ops.h"
#include "supervisor/secrets/secret_values.h"
#include "supervisor/target/jail/jail_source.h"
#include "supervisor/target/target_state.h"

/* What the runs of one worker share. */
struct fork_server {
    const struct worker_plan *plan;
    const struct defence_ops *ops;
    struct cell cell;
    struct syscall_policy syscalls;
    struct buf filters[2]; /* by whether the seccomp layer is on; compiled when first needed */
    struct interpreter_facts facts;
    struct secret_plan secrets;
    struct control controls[CONTROL_COUNT]; /* of a target */
    struct containment containment;         /* of an adapter */
    struct jail_source jail_source;         /* of a script */
    bool none_can_join;                     /* see target/joining.h */
};

/* Sends the server its filter and the policy. */
bool fork_server_set_up(struct fork_server *server, struct error *error);
/* When the server's socket is readable. False if it has failed or died; `lost` tells which. */
bool fork_server_hear(struct fork_server *server, bool *lost, struct error *error);
