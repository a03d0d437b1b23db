/* The part of the full cell that is new for each run: its own process ids, scratch folder, decoys
 * and, if it could make a socket, network. The fork server and its child make it. */
#pragma once

#include "os/message.h"
#include "protocol/guest_protocol.h"

/* Makes a PID namespace with an idle init and the decoy process in it, which the caller's next
 * child joins. Returns a pidfd of the init, or -1. All signals must be blocked. */
int run_namespaces_open(struct error *error);
/* After the fork, in the server: its later children are its own again. */
bool run_namespaces_leave(struct error *error);

/* After the fork, in the child: mounts, and adds to `ready` the descriptors from
 * RUN_FD_DECOY_STATUS on. */
bool run_namespaces_enter(const struct confinement *confinement, struct message *ready,
                          struct error *error);
