/* Starting a worker's fork server, and what it can and cannot be asked to run. */
#ifndef ENGINE_SUPERVISOR_SITE_H
#define ENGINE_SUPERVISOR_SITE_H

#include "engine/cell/cell.h"
#include "engine/cell/gate.h"
#include "engine/order.h"
#include "engine/protocol.h"

/* What the runs of one worker share. */
struct site {
    const struct worker_plan *plan;
    struct cell cell;
    struct gate gate;
    struct buf filters[2]; /* by whether the seccomp layer is on; compiled when first needed */
    struct frame_layout layout;
};

/* Sends the server its filter and the policy. */
bool site_set_up(struct site *site, struct error *error);
/* When the server's socket is readable. False if it has failed or died; `lost` tells which. */
bool site_hear(struct site *site, bool *lost, struct error *error);
/* Fails, with the cure, if a layer that is on cannot be applied, or one cannot be off. */
bool site_accepts(const struct site *site, const struct order *order, struct error *error);

#endif
