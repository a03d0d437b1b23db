#include "research/reach.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "policy/defence.h"
#include "research/found_routes.h"
#include "research/route_fix.h"

/* Of the run's time limit: the rest is for the step under way, and for the answer. */
#define SEARCH_SHARE 0.7

struct reach_job {
    struct job job;
    struct policy *policy;
    struct result result; /* of the latest run */
    json_t *answer;
    size_t tried; /* of the answer's routes */
    bool seeks_fixes;
    struct reach *reach;
};

static void release(void *context)
{
    struct reach_job *self = context;
    policy_release(self->policy);
    result_free(&self->result);
    json_decref(self->answer);
}

/* Takes the text over. */
static void submit(struct reach_job *self, struct request request, char *text, job_step_fn *next)
{
    struct snippet snippet = {.text = text, .len = strlen(text)};
    request.snippet = &snippet;
    request.policy = self->policy;
    result_free(&self->result);
    job_then(&self->job, job_run(self->job.engine, &request, &self->result), next);
    free(text);
}

static const json_t *candidate(const struct reach_job *self)
{
    return json_array_get(json_object_get(self->answer, "routes"), self->tried);
}

static job_step_fn on_route_run;

static void try_next(struct reach_job *self)
{
    if (candidate(self))
        submit(self, (struct request){.mode = MODE_RUN},
               xasprintf("%sprint(type(target), end='')\n", json_text_at(candidate(self), "code")),
               on_route_run);
    else if (self->seeks_fixes)
        job_then(&self->job, route_fixes_start(self->job.engine, self->policy, self->reach), NULL);
    else
        job_end(&self->job, true);
}

static struct route route_from_json(const json_t *json)
{
    return (struct route){.goal = xstrdup(json_text_at(json, "target")),
                          .code = xstrdup(json_text_at(json, "code")),
                          .binds = true,
                          .steps = (int)json_integer_value(json_object_get(json, "steps")),
                          .module = xstrdup(json_text_at(json, "module")),
                          .member = xstrdup(json_text_at(json, "member")),
                          .attribute = xstrdup(json_text_at(json, "attribute")),
                          .by_pattern = json_is_true(json_object_get(json, "by_pattern"))};
}

static void on_route_run(void *context)
{
    struct reach_job *self = context;
    const struct result *result = &self->result;
    const json_t *route = candidate(self);
    const char *goal = json_text_at(route, "target");
    if (result->verdict == VERDICT_ALLOWED && result->executed && result->exit_code == 0 &&
        strcmp(buf_text(&result->out), json_text_at(route, "type")) == 0)
        *ARRAY_PUSH(self->reach->routes, self->reach->route_count) = route_from_json(route);
    else
        strlist_add(&self->reach->unconfirmed, goal);
    self->tried++;
    try_next(self);
}

static void explain_silence(const struct result *result, struct error *error)
{
    const struct event *denial = result_first_denial(result);
    if (result->timed_out)
        error_set(error,
                  "the search ran out of time: raise --timeout or the profile's timeout_max");
    else if (denial)
        error_set(error, "the search was stopped by %s: %s", rule_ids[denial->rule],
                  denial->detail);
    else
        error_set(error, "the search ended %s, with status %d, before it answered: lower --depth",
                  verdict_names[result->verdict], result->exit_code);
}

static void on_search(void *context)
{
    struct reach_job *self = context;
    self->answer = self->result.answer ? json_loads(self->result.answer, 0, NULL) : NULL;
    if (!self->answer) {
        explain_silence(&self->result, &self->job.error);
        job_end(&self->job, false);
        return;
    }
    self->reach->depth = (int)json_integer_value(json_object_get(self->answer, "depth"));
    self->reach->objects = (size_t)json_integer_value(json_object_get(self->answer, "objects"));
    const json_t *missing = json_object_get(self->answer, "missing"), *name;
    for (size_t i = 0; json_is_string(name = json_array_get(missing, i)); i++)
        strlist_add(&self->reach->missing, json_string_value(name));
    try_next(self);
}

static struct job *start(struct engine *engine, struct policy *policy, int depth, double timeout,
                         bool seeks_fixes, struct reach *reach)
{
    depth = depth ? depth : REACH_DEFAULT_DEPTH;
    if (!defence_of(policy)->has_known_rules)
        return found_routes_start(engine, policy, depth, timeout, reach);
    struct reach_job *self = job_new(engine, sizeof *self, release);
    *reach = (struct reach){.wanted_depth = depth};
    self->reach = reach;
    self->seeks_fixes = seeks_fixes;
    self->policy = policy_retain(policy);
    double most = policy->profile.timeout_max;
    timeout = timeout > 0 && timeout < most ? timeout : most;
    submit(self, (struct request){.mode = MODE_REACH, .settings.timeout = timeout},
           xasprintf("%d %d", reach->wanted_depth, (int)(timeout * SEARCH_SHARE * 1000)),
           on_search);
    return &self->job;
}

struct job *reach_start(struct engine *engine, struct policy *policy, int depth, double timeout,
                        struct reach *reach)
{
    return start(engine, policy, depth, timeout, true, reach);
}

struct job *reach_routes_start(struct engine *engine, struct policy *policy, int depth,
                               struct reach *reach)
{
    return start(engine, policy, depth, 0, false, reach);
}

void reach_free(struct reach *reach)
{
    for (size_t i = 0; i < reach->route_count; i++) {
        free(reach->routes[i].goal);
        free(reach->routes[i].code);
        free(reach->routes[i].module);
        free(reach->routes[i].member);
        free(reach->routes[i].attribute);
        free(reach->routes[i].fix);
    }
    free(reach->routes);
    strlist_free(&reach->unconfirmed);
    strlist_free(&reach->missing);
    *reach = (struct reach){0};
}
