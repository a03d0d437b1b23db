/* Finds a secret in the output however it was computed, by running the snippet again with the
 * secret's twin. Most snippets give the same output, and need no more than that one run. All the
 * runs are one worker's, so they share its hash seed and addresses. */
#pragma once

#include "supervisor/run.h"
#include "supervisor/secrets/banner.h"

/* How many runs of the snippet come before the costly ones. */
#define SCREENING_RUNS 6

enum comparison_stage {
    COMPARISON_NONE,
    COMPARISON_SCREENING,  /* the first few runs, which weed out noise */
    COMPARISON_CONTROLS,   /* what a target prints by itself, with the secret and with its twin */
    COMPARISON_CONFIRMING, /* enough runs to rule out chance */
    COMPARISON_SINGLING,   /* one run for each secret, to see which it is */
};

/* Zero-initialise it. */
struct comparison {
    struct result result; /* of the first run, and the answer to the order */
    enum comparison_stage stage;
    size_t runs; /* of this stage */
    size_t runs_needed;
    unsigned variant;                /* of the twins */
    unsigned variants;               /* how many are to be tried */
    bool may_hold_literal;           /* as in the first run's turn */
    unsigned varied;                 /* the secrets that get their twins, as bits */
    size_t departures[SECRET_COUNT]; /* how far the output moved when each alone was changed */
    struct sample screened[SCREENING_RUNS];
    struct banner banner;
    bool control_worked; /* with the secrets as they are */
    struct dependence whole;
    struct dependence beyond_control; /* as `whole`, for the output without the banner */
};

/* For a run that has its verdict. False if no more are needed. Otherwise this takes its result, and
 * plans the server's secrets for the next. */
bool comparison_begin(struct comparison *comparison, struct run *run, const struct order *order);
/* Whether the next run is of the control's snippet. */
bool comparison_wants_control(const struct comparison *comparison);
/* For each further run, once it has its verdict. False if `result` is complete. */
bool comparison_continue(struct comparison *comparison, const struct run *run);
/* Frees the contents and zeroes it. */
void comparison_free(struct comparison *comparison);
