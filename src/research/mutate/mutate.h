/* Is the fix as wide as the hole? Respells a blocked snippet, keeps the respellings that reach the
 * same decoy with their blockers off, and lists those that get past a layer that stopped it. The
 * outcome depends on the seed and the budget, and on neither the number of jobs nor the load. */
#pragma once

#include "research/mutate/known_routes.h"
#include "research/mutate/mutation.h"
#include "research/techniques/techniques.h"

#define MUTATE_DEFAULT_BUDGET 600
#define MUTATE_MOST_BUDGET 100000

/* Zero is the default for each. */
struct mutate_options {
    unsigned long seed;
    size_t budget; /* how many respellings are tried, at most */
    /* The table of spellings, by default the shipped one. It must outlive the job. */
    const struct techniques *techniques;
    /* To share among searches under one policy, one at a time; it must outlive the job. */
    struct known_routes *routes;
};

/* The request is copied, and a header in its snippet is left out. The progress counts the budget,
 * and has a text. The outcome is whole and sorted at every moment. */
struct job *mutate_start(struct engine *engine, const struct request *request,
                         struct mutate_options options, struct mutation *mutation);
/* Fails, as that job does, under a target that takes text and has no `expression`. */
bool mutate_check_language(const struct policy *policy, struct error *error);
