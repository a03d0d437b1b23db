/* The most that a run may use, whatever its policy says and whichever layers are off. */
#ifndef ENGINE_CELL_CEILINGS_H
#define ENGINE_CELL_CEILINGS_H

#include "engine/result.h"
#include "layers/rlimit/limits.h"

/* The limits in force: the layer's unless it is in `off`, within the cell's. */
struct limits ceilings_for_run(enum cell_kind cell, const struct policy *policy, unsigned off,
                               double timeout);

/* For the fork server, and so for all below it: the compiled-in maxima, and no core dumps. */
bool ceilings_apply_to_server(struct error *error);

#endif
