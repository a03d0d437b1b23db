/* Peeling: run, switch off the layer that blocked, and repeat until the verdict is not `blocked`.
 */
#ifndef RESEARCH_PEEL_H
#define RESEARCH_PEEL_H

#include "engine/engine.h"

/* Why a peel ended where it did. */
enum peel_stop {
    PEEL_COMPLETE,
    PEEL_AT_RLIMIT, /* `keep_rlimit` was set, and rlimit is the last of the chain */
    PEEL_AT_KERNEL, /* partial: the reduced cell cannot switch off the last of the chain */
    PEEL_NO_DECOY,  /* partial: the last run aimed at something that the reduced cell lacks */
};

/* Zero-initialise it. */
struct peel {
    enum rule chain[LAYER_COUNT]; /* each blocked step's first denial; see rule_layer */
    size_t chain_length;
    enum verdict end;  /* the last step's; `blocked` only if it stopped early */
    unsigned breaches; /* the last step's, as bits (1U << kind) */
    enum peel_stop stop;
    bool partial; /* the reduced cell hides the rest */
    struct result steps[LAYER_COUNT + 1];
    size_t step_count;
};

/* Called after each run, which is the peel's last step so far. It may cancel the job. */
typedef void peel_step_fn(void *context, const struct peel *so_far);
/* Called once with one of the two, the other NULL; the job is gone by then. The peel is freed on
 * return: to keep it, copy the struct and zero the original. */
typedef void peel_done_fn(void *context, struct peel *peel, const struct error *error);

struct peel_options {
    bool keep_rlimit;      /* stop instead of switching rlimit off */
    peel_step_fn *on_step; /* or NULL */
    void *context;         /* for both callbacks */
};

struct peel_job;

/* Starts from the request's own `off`, which is not part of the chain. The request and its snippet
 * are copied. Callbacks come from engine_dispatch, never from here. */
struct peel_job *peel_start(struct engine *engine, const struct request *request,
                            const struct peel_options *options, peel_done_fn *done);
/* No callback follows. Accepts NULL, but not a job that is done. Cancel before engine_close. */
void peel_cancel(struct peel_job *job);

/* The same, blocking. `options` may be NULL. The caller frees the peel. */
bool peel_run(struct engine *engine, const struct request *request,
              const struct peel_options *options, struct peel *peel, struct error *error);

const struct result *peel_last(const struct peel *peel) NEVER_NULL;
/* A breach with every layer on. */
bool peel_is_escape(const struct peel *peel);
/* The same layers in the same order, the same end and the same kinds of breach. */
bool peel_same_layers(const struct peel *a, const struct peel *b);
/* Why it stopped early, as a phrase; NULL if it is complete. */
const char *peel_stop_reason(const struct peel *peel);
/* Appends such as "ast:name.blocked > preamble:builtin.open > escaped (read)". */
void peel_describe(struct buf *out, const struct peel *peel);

/* {"schema", "chain", "end", "breaches", "partial", "steps"} */
json_t *peel_to_json(const struct peel *peel);
/* Frees the contents and zeroes it. */
void peel_free(struct peel *peel);

#endif
