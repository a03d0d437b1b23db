/* The part of the full cell that is new for each run: its own process ids, scratch folder, decoys
 * and, if it could make a socket, network. The fork server and its child make it. */
#ifndef ENGINE_CELL_ROOM_H
#define ENGINE_CELL_ROOM_H

#include "base/parcel.h"
#include "engine/protocol.h"

/* Makes a PID namespace with an idle init and the decoy process in it, which the caller's next
 * child joins. Returns a pidfd of the init, or -1. All signals must be blocked. */
int room_open(struct error *error);
/* After the fork, in the server: its later children are its own again. */
bool room_leave(struct error *error);

/* After the fork, in the child: mounts, and adds to `ready` the descriptors from ROOM_DECOY_STATUS
 * on. */
bool room_furnish(const struct confinement *confinement, struct parcel *ready, struct error *error);

#endif
