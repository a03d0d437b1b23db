#include "research/mutate/known_routes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/defence.h"

/* Shallow enough to end long before its time is up, so that the routes do not depend on load. */
#define ROUTE_DEPTH 3
/* Where the rules are not known, routes take a hunt of some thousand runs. That is out of
 * proportion to a smaller budget than this. */
#define BUDGET_FOR_A_HUNT 100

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
        routes->problem = xasprintf(
            "the search for other routes failed: %.*s",
            (int)strlen(error->message) - text_ends_with(error->message, "."), error->message);
    else if (routes->reach.has_gaps)
        routes->problem =
            xstrdup("the search for other routes left some untried: `gauntlet hunt` goes further");
    else if (routes->reach.depth < ROUTE_DEPTH)
        routes->problem = xasprintf("the search for other routes ended at %d steps of %d",
                                    routes->reach.depth, ROUTE_DEPTH);
    job_end(&self->job, true);
}

struct job *known_routes_start(struct engine *engine, struct policy *policy, size_t budget,
                               struct known_routes *routes)
{
    struct routes_job *self = job_new(engine, sizeof *self, NULL);
    self->job.phase = "looking for other routes";
    self->routes = routes;
    if (!defence_of(policy)->has_known_rules && budget < BUDGET_FOR_A_HUNT) {
        routes->sought = true;
        routes->problem =
            xasprintf("the target was not searched for other routes, since the budget is below %d",
                      BUDGET_FOR_A_HUNT);
        job_end(&self->job, true);
        return &self->job;
    }
    job_adopt(&self->job, reach_routes_start(engine, policy, ROUTE_DEPTH, &routes->reach),
              (struct job_listener){.done = on_searched, .context = self});
    return &self->job;
}

void known_routes_free(struct known_routes *routes)
{
    reach_free(&routes->reach);
    free(routes->problem);
    *routes = (struct known_routes){0};
}
