/* Audits a policy: routes from its allowed modules to dangerous objects that the rules leave open.
 * The search is made inside the cell, and each route is then confirmed by an ordinary run. */
#ifndef RESEARCH_REACH_H
#define RESEARCH_REACH_H

#include "engine/engine.h"

#define REACH_DEFAULT_DEPTH 6
#define REACH_MOST_DEPTH 32

struct route {
    char *target; /* such as "os", "builtins.eval" or "frame" */
    char *code;   /* binds the object to `target`, and calls nothing of it */
    int steps;    /* attributes, items and from-imports after the module */
};

/* Zero-initialise it. Its strings come from the cell: escape them before they are shown. */
struct reach {
    struct route *routes; /* the shortest for each target, shortest first */
    size_t route_count;
    int depth;                  /* every route of up to this many steps was tried */
    int wanted_depth;           /* more than `depth` if time or memory ran out first */
    size_t objects;             /* that were seen */
    struct strlist unconfirmed; /* targets that the search reached but no run did */
    struct strlist missing;     /* allowed modules that could not be imported, so not searched */
};

/* Called once, from engine_dispatch, with one of the two; the job is gone by then. The reach is
 * freed on return: to keep it, copy the struct and zero the original. */
typedef void reach_done_fn(void *context, struct reach *reach, const struct error *error);

/* Zero is the default for each. */
struct reach_options {
    int depth;
    double timeout; /* of the search; by default the profile's timeout_max */
    void *context;
};

struct reach_job;

struct reach_job *reach_start(struct engine *engine, struct policy *policy,
                              const struct reach_options *options, reach_done_fn *done);
/* No callback follows. Accepts NULL, but not a job that is done. Cancel before engine_close. */
void reach_cancel(struct reach_job *job);

/* The same, blocking. The caller frees the reach. */
bool reach_run(struct engine *engine, struct policy *policy, const struct reach_options *options,
               struct reach *reach, struct error *error);

/* {"schema", "routes": [{"target", "code", "steps"}], "depth", "complete", "objects",
 * "unconfirmed", "missing"} */
json_t *reach_to_json(const struct reach *reach);
/* Frees the contents and zeroes it. */
void reach_free(struct reach *reach);

#endif
