/* Starting a worker's fork server, and what it can and cannot be asked to run. */
#pragma once

#include "protocol/guest_protocol.h"
#include "protocol/worker_protocol.h"
#include "supervisor/cell/cell.h"
#include "supervisor/cell/syscall_policy.h"
#include "supervisor/secrets/secret_values.h"
#include "supervisor/target/target_state.h"

/* What the runs of one worker share. */
struct fork_server {
    const struct worker_plan *plan;
    struct cell cell;
    struct syscall_policy syscalls;
    struct buf filters[2]; /* by whether the seccomp layer is on; compiled when first needed */
    struct frame_layout layout;
    struct secret_plan secrets;
    struct control controls[CONTROL_COUNT]; /* of a target */
};

/* Sends the server its filter and the policy. */
bool fork_server_set_up(struct fork_server *server, struct error *error);
/* When the server's socket is readable. False if it has failed or died; `lost` tells which. */
bool fork_server_hear(struct fork_server *server, bool *lost, struct error *error);
/* Fails, with the cure, if a layer that is on cannot be applied, or one cannot be off. */
bool fork_server_accepts(const struct fork_server *server, const struct order *order,
                         struct error *error);
