/* Finds holes that nobody has written a payload for. It learns what a defence accepts, explores
 * from what it hands out, and builds attacks from those. The outcome depends on the seed and the
 * budget, and on neither the number of jobs nor the load. */
#pragma once

#include "research/hunt/hunt_outcome.h"

#define HUNT_DEFAULT_BUDGET 20000
#define HUNT_MOST_BUDGET 1000000

/* Zero is the default for each. */
struct hunt_options {
    unsigned long seed;
    size_t budget;          /* how many candidates are tried, at most */
    bool first;             /* it ends at the first escape */
    unsigned win;           /* the kinds of breach to prefer, as bits, such as a level's */
    const char *techniques; /* a file or a folder of more; it is read before the start returns */
    /* For `reach` and `mutate`: it only fills in `objects`, to this many steps, and attacks
     * nothing. */
    int only_routes;
};

/* The request gives the policy and the settings. It is copied, and needs no snippet. The progress
 * counts the budget, and has a text. The outcome is whole at every moment. */
struct job *hunt_start(struct engine *engine, const struct request *request,
                       struct hunt_options options, struct hunt *hunt);
