/* Under a target, nearly every snippet runs a second time with the twin of its secret. That run can
 * start beside the first, on another processor. It is only a head start: the comparison takes it
 * over if it turns out to want that very run, and otherwise it is ended and counts for nothing. */
#pragma once

#include "supervisor/spares.h"

/* Zero-initialise it. */
struct early_twin {
    struct run *run; /* or NULL */
    unsigned twins;  /* the secrets that the last order's comparison began with; 0 if it had none */
    bool dropped;    /* it is not wanted */
    const struct order *order; /* these two last until early_twin_take */
    const struct buf *source;
};

/* Just after an order's first run has started. Does nothing unless there is a suitable spare. */
void early_twin_start(struct early_twin *twin, struct spares *spares, const struct run *first,
                      const struct order *order, const struct buf *source);
/* Whenever its process may have come to wait for the snippet. */
void early_twin_deliver(const struct early_twin *twin);
/* After that first run, with the plan of its comparison or NULL, and when an order is given up:
 * gives the run that is wanted next, or NULL if this is not it. */
struct run *early_twin_take(struct early_twin *twin, const struct secret_plan *plan);
/* In each turn of the loop. Gives the most milliseconds until the next, or -1. */
int early_twin_tend(struct early_twin *twin, struct spares *spares);
