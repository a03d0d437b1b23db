#include "research/mutate/known_routes.h"

#include <stdlib.h>

#include "policy/defence.h"

/* Shallow enough to end long before its time is up, so that the routes do not depend on load. */
#define ROUTE_DEPTH 3

struct routes_job {
    struct job job;
    struct known_routes *routes;
};

static void on_searched(void *context, const struct error *error)
{
    struct routes_job *self = context;
    struct known_routes *routes = self->routes;
    routes->sought = true;
    if (error)
        routes->problem = xasprintf("the search for other routes failed: %s", error->message);
    else if (routes->reach.depth < ROUTE_DEPTH)
        routes->problem = xasprintf("the search for other routes ended at %d steps of %d",
                                    routes->reach.depth, ROUTE_DEPTH);
    job_end(&self->job, true);
}

static struct policy *searchable(struct policy *policy, struct error *error)
{
    if (defence_of(policy)->has_known_rules)
        return policy_retain(policy);
    struct policy *reference = policy_load(POLICY_DEFAULT_PROFILE, "reference", error);
    struct policy *combined = reference ? policy_combine(policy, reference, error) : NULL;
    policy_release(reference);
    return combined;
}

struct job *known_routes_start(struct engine *engine, struct policy *policy,
                               struct known_routes *routes)
{
    struct routes_job *self = job_new(engine, sizeof *self, NULL);
    self->job.phase = "looking for other routes";
    self->routes = routes;
    struct policy *searched = searchable(policy, &self->job.error);
    if (searched)
        job_adopt(&self->job, reach_routes_start(engine, searched, ROUTE_DEPTH, &routes->reach),
                  (struct job_listener){.done = on_searched, .context = self});
    else
        on_searched(self, &self->job.error);
    policy_release(searched);
    return &self->job;
}

void known_routes_free(struct known_routes *routes)
{
    reach_free(&routes->reach);
    free(routes->problem);
    *routes = (struct known_routes){0};
}
