/* Peels one text under each of a few policies, giving up at the first run that differs from what
 * the original did. */
#ifndef RESEARCH_TRIAL_H
#define RESEARCH_TRIAL_H

#include "research/minimize.h"

/* What every trial of one search shares. It must outlive them. */
struct trial_plan {
    struct engine *engine;
    struct request request;                     /* but for its snippet, policy and timeout */
    struct policy *policies[MINIMIZE_POLICIES]; /* those not used are NULL */
    const struct peel *goal;                    /* one for each policy; NULL: anything holds */
    bool keep_stdout;
    size_t runs;
};

struct trial;

/* Called once, from engine_dispatch. It may clear the trial, and start it again. */
typedef void trial_done_fn(void *context, struct trial *trial, const struct error *error);

/* Zero-initialise it. */
struct trial {
    struct snippet snippet;
    bool held;
    bool cut_short; /* it failed by running out of time, as the original did not */
    struct peel peels[MINIMIZE_POLICIES]; /* whole if it held */

    struct trial_plan *plan;
    double timeout;
    size_t turn;
    struct peel_job *job;
    trial_done_fn *done;
    void *context;
};

/* Takes over the snippet, and zeroes it. */
void trial_start(struct trial *trial, struct trial_plan *plan, struct snippet *snippet,
                 double timeout, trial_done_fn *done, void *context);
/* Cancels it if it is running, frees the contents and zeroes it. */
void trial_clear(struct trial *trial);

#endif
