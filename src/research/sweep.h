/* Peels many cases, each under a policy of its own, keeping the engine busy and its workers warm.
 * Replay, add, diff and coverage are built on it. */
#ifndef RESEARCH_SWEEP_H
#define RESEARCH_SWEEP_H

#include "research/payload.h"
#include "research/policy_cache.h"

/* Called from engine_dispatch as the work advances. It must not cancel. */
typedef void progress_fn(void *context, size_t done, size_t total);

struct sweep_task {
    const struct payload *payload; /* must outlive the sweep */
    struct policy *profile;        /* its profile takes the place of the case's own; or NULL */
    struct policy_part rules;
    void *item;         /* for the callbacks */
    const bool *unless; /* the task is dropped if this is true when its turn comes; or NULL */
};

/* The callbacks come from engine_dispatch, and must not cancel. */
struct sweep_options {
    unsigned off; /* these four are as in a request; a case's own timeout wins */
    unsigned observe;
    double timeout;
    bool cold;
    /* To keep the peel, copy the struct and zero the original. */
    void (*on_peel)(void *context, void *item, struct peel *peel);
    /* In place of on_peel, for a case that needs what this host lacks; or NULL. */
    void (*on_skip)(void *context, void *item, const char *reason);
    /* Once, with NULL if all went well; the sweep is gone by then. */
    void (*on_end)(void *context, const struct error *error);
    void *context;
    progress_fn *on_progress; /* or NULL */
    void *progress_context;
};

struct sweep;

/* It may block once, as engine_host does. */
struct sweep *sweep_new(struct engine *engine, const struct sweep_options *options,
                        struct error *error);
const struct engine_host *sweep_host(const struct sweep *sweep);
/* Fails if the task's policy cannot be loaded. Tasks with one policy start in the order added. */
bool sweep_add(struct sweep *sweep, const struct sweep_task *task, struct error *error);
bool sweep_start(struct sweep *sweep, struct error *error);
/* Frees a sweep, started or not; no callback follows. Accepts NULL, but not one that has ended. */
void sweep_cancel(struct sweep *sweep);

#endif
