/* Peels one shortened text under each of a few policies, giving up at the first run that differs
 * from what the original did. */
#pragma once

#include "research/minimize/minimize.h"

/* What every candidate of one search shares. It must outlive their jobs. */
struct candidate_plan {
    struct run_settings settings;               /* but for the timeout */
    struct policy *policies[MINIMIZE_POLICIES]; /* those not used are NULL */
    const struct peel *goal;                    /* one for each policy; NULL: anything holds */
    bool keep_stdout;
    size_t runs;
};

struct candidate {
    struct snippet snippet;
    bool held;
    bool cut_short; /* it failed by running out of time, as the original did not */
    struct peel peels[MINIMIZE_POLICIES]; /* whole if it held */
};

/* The snippet is copied. */
struct job *candidate_start(struct engine *engine, struct candidate_plan *plan,
                            const struct snippet *snippet, double timeout,
                            struct candidate *candidate);
/* Frees the contents and zeroes it. */
void candidate_free(struct candidate *candidate);
