/* Keeps the reduced cell's scratch folder, which is on the host's disk, within its limit.
 *
 * A file is charged for its blocks that hold data, as in the full cell's /tmp. Once it has been
 * mapped it is charged for its holes too, since it takes no call to fill them. */
#pragma once

#include "supervisor/tracing/tasks.h"

struct run;

/* Before a call: whether what it would add fits. */
bool scratch_meter_reserve(struct run *run, const struct task *task);
/* Whether the folder has outgrown its limit in a way that no call announced: by writes through
 * descriptors 1 and 2, or because one thread changed what another's call was judged by. */
bool scratch_meter_is_overdrawn(struct run *run);
