/* The routes that the `route` rewrite draws on, for one policy. */
#pragma once

#include "research/reach.h"

/* Zero-initialise it. */
struct known_routes {
    bool sought;
    struct reach reach;
    char *problem; /* why some may be missing, as a clause; or NULL */
};

/* The routes that the policy leaves open. Under a target they start from its own names. A
 * search that fails is a `problem`, not the job's failure. `budget` is that of the
 * respellings. */
struct job *known_routes_start(struct engine *engine, struct policy *policy, size_t budget,
                               struct known_routes *routes);
/* Frees the contents and zeroes it. */
void known_routes_free(struct known_routes *routes);
