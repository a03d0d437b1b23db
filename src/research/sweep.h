/* Peels many cases, each under a policy of its own, keeping the engine busy and its workers warm.
 * Replay, add, diff and coverage are built on it. */
#ifndef RESEARCH_SWEEP_H
#define RESEARCH_SWEEP_H

#include "research/payload.h"

/* Called from engine_dispatch as the work advances. It must not cancel. */
typedef void progress_fn(void *context, size_t done, size_t total);

#endif
