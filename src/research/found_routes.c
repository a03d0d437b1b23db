#include "research/found_routes.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "protocol/exploration.h"
#include "research/hunt/hunt.h"

/* What may stand between two statements. A jail may take only one line. */
static const char *const separators[] = {"\n", ";"};

struct finding_routes {
    struct job job;
    struct policy *policy;
    double timeout;
    struct hunt hunt;
    struct result result; /* of the latest run */
    size_t tried;         /* for each route, one binding with each separator */
    struct reach *reach;
};

static void release(void *context)
{
    struct finding_routes *self = context;
    policy_release(self->policy);
    hunt_free(&self->hunt);
    result_free(&self->result);
}

/* The code with its last statement made an assignment. That is only a guess, which a run checks.
 * The caller frees it. */
static char *with_binding(const char *code)
{
    size_t end = strlen(code) - 1;
    size_t start = end;
    while (start > 0 && !strchr("\n;", code[start - 1]))
        start--;
    start += strspn(code + start, " ");
    return xasprintf("%.*starget = %.*s", (int)start, code, (int)(end - start), code + start);
}

static struct route *route_on_trial(const struct finding_routes *self)
{
    size_t index = self->tried / ARRAY_LEN(separators);
    return index < self->reach->route_count ? &self->reach->routes[index] : NULL;
}

static job_step_fn on_binding_run;

static void try_binding(struct finding_routes *self)
{
    while (route_on_trial(self) && route_on_trial(self)->binds)
        self->tried++;
    if (!route_on_trial(self)) {
        job_end(&self->job, true);
        return;
    }
    char *bound = with_binding(route_on_trial(self)->code);
    char *text = xasprintf("%s%starget\n", bound, separators[self->tried % ARRAY_LEN(separators)]);
    struct snippet snippet = {.text = text, .len = strlen(text)};
    struct request request = {.snippet = &snippet,
                              .policy = self->policy,
                              .mode = MODE_EXPLORE,
                              .settings = {.timeout = self->timeout, .once = true},
                              .question = "{\"from\": \"" EXPLORE_FROM_VALUE "\", \"depth\": 0}"};
    result_free(&self->result);
    job_then(&self->job, job_run(self->job.engine, &request, &self->result), on_binding_run);
    free(text);
    free(bound);
}

static void on_binding_run(void *context)
{
    struct finding_routes *self = context;
    struct route *route = route_on_trial(self);
    json_t *answer = self->result.answer ? json_loads(self->result.answer, 0, NULL) : NULL;
    route->binds = !result_first_denial(&self->result) &&
                   strcmp(json_text_at(json_object_get(answer, "value"), "goal"), route->goal) == 0;
    if (route->binds) {
        char *bound = with_binding(route->code);
        free(route->code);
        route->code = xasprintf("%s\n", bound);
        free(bound);
    }
    json_decref(answer);
    self->tried++;
    try_binding(self);
}

static bool has_goal(const struct reach *reach, const char *goal)
{
    for (size_t i = 0; i < reach->route_count; i++)
        if (strcmp(reach->routes[i].goal, goal) == 0)
            return true;
    return false;
}

static struct route route_to(const struct reached_object *object)
{
    size_t len = strlen(object->code);
    while (len > 0 && object->code[len - 1] == '\n')
        len--;
    return (struct route){.goal = xstrdup(object->goal),
                          .code = xasprintf("%.*s\n", (int)len, object->code),
                          .steps = object->steps,
                          .module = xstrdup(""),
                          .member = xstrdup(""),
                          .attribute = xstrdup("")};
}

static void take_routes(struct reach *reach, const struct hunt *hunt)
{
    for (int steps = 0; steps <= reach->wanted_depth; steps++) {
        for (size_t i = 0; i < hunt->object_count; i++) {
            const struct reached_object *object = &hunt->objects[i];
            if (object->goal && object->steps == steps && !has_goal(reach, object->goal))
                *ARRAY_PUSH(reach->routes, reach->route_count) = route_to(object);
        }
    }
}

static void on_hunted(void *context)
{
    struct finding_routes *self = context;
    const struct hunt *hunt = &self->hunt;
    struct reach *reach = self->reach;
    take_routes(reach, hunt);
    bool was_watched = hunt->tally.objects > 0;
    if (hunt->end == HUNT_NOTHING_RAN || (!was_watched && reach->route_count == 0)) {
        error_set(&self->job.error, "the target could not be searched. %s",
                  hunt->not_tried.count ? hunt->not_tried.items[0] : "");
        job_end(&self->job, false);
        return;
    }
    reach->depth = reach->wanted_depth;
    reach->objects = hunt->tally.objects;
    reach->has_gaps = hunt->end != HUNT_EXHAUSTED || hunt->tally.cut_surveys || !was_watched;
    try_binding(self);
}

struct job *found_routes_start(struct engine *engine, struct policy *policy, int depth,
                               double timeout, struct reach *reach)
{
    struct finding_routes *self = job_new(engine, sizeof *self, release);
    *reach = (struct reach){.wanted_depth = depth};
    self->reach = reach;
    self->policy = policy_retain(policy);
    self->timeout = timeout;
    struct request request = {.policy = policy, .settings.timeout = timeout};
    job_then(&self->job,
             hunt_start(engine, &request, (struct hunt_options){.only_routes = depth}, &self->hunt),
             on_hunted);
    return &self->job;
}
