#include "research/reach.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "engine/await.h"

/* Of the run's time limit: the rest is for the step under way, and for the answer. */
#define SEARCH_SHARE 0.7

struct reach_job {
    struct engine *engine;
    struct policy *policy;
    reach_done_fn *done;
    void *context;
    uint64_t run;
    json_t *answer;
    size_t tried; /* of the answer's routes */
    struct reach reach;
};

void reach_cancel(struct reach_job *job)
{
    if (!job)
        return;
    engine_cancel(job->engine, job->run);
    policy_release(job->policy);
    json_decref(job->answer);
    reach_free(&job->reach);
    free(job);
}

static void finish(struct reach_job *job, const struct error *error)
{
    job->run = 0;
    job->done(job->context, error ? NULL : &job->reach, error);
    reach_cancel(job);
}

/* Takes the text over. */
static void submit(struct reach_job *job, struct request request, char *text, engine_done_fn *done)
{
    struct snippet snippet = {text, strlen(text)};
    request.snippet = &snippet;
    request.policy = job->policy;
    job->run = engine_submit(job->engine, &request, done, job);
    free(text);
}

static const json_t *candidate(const struct reach_job *job)
{
    return json_array_get(json_object_get(job->answer, "routes"), job->tried);
}

static engine_done_fn on_trial;

static void try_next(struct reach_job *job)
{
    if (candidate(job))
        submit(job, (struct request){.mode = MODE_RUN},
               xasprintf("%sprint(type(target), end='')\n", json_text_at(candidate(job), "code")),
               on_trial);
    else
        finish(job, NULL);
}

static void on_trial(void *context, struct result *result, const struct error *error)
{
    struct reach_job *job = context;
    if (!result) {
        finish(job, error);
        return;
    }
    const json_t *route = candidate(job);
    const char *target = json_text_at(route, "target");
    if (result->verdict == VERDICT_ALLOWED && result->executed && result->exit_code == 0 &&
        strcmp(buf_text(&result->out), json_text_at(route, "type")) == 0)
        *ARRAY_PUSH(job->reach.routes, job->reach.route_count) =
            (struct route){xstrdup(target), xstrdup(json_text_at(route, "code")),
                           (int)json_integer_value(json_object_get(route, "steps"))};
    else
        strlist_add(&job->reach.unconfirmed, target);
    job->tried++;
    try_next(job);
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

static void on_search(void *context, struct result *result, const struct error *error)
{
    struct reach_job *job = context;
    struct error silence;
    job->answer = result && result->answer ? json_loads(result->answer, 0, NULL) : NULL;
    if (!job->answer) {
        if (result)
            explain_silence(result, &silence);
        finish(job, result ? &silence : error);
        return;
    }
    job->reach.depth = (int)json_integer_value(json_object_get(job->answer, "depth"));
    job->reach.objects = (size_t)json_integer_value(json_object_get(job->answer, "objects"));
    const json_t *missing = json_object_get(job->answer, "missing"), *name;
    for (size_t i = 0; json_is_string(name = json_array_get(missing, i)); i++)
        strlist_add(&job->reach.missing, json_string_value(name));
    try_next(job);
}

struct reach_job *reach_start(struct engine *engine, struct policy *policy,
                              const struct reach_options *options, reach_done_fn *done)
{
    struct reach_job *job = xcalloc(1, sizeof *job);
    *job = (struct reach_job){engine, policy_retain(policy), done, options->context};
    job->reach.wanted_depth = options->depth ? options->depth : REACH_DEFAULT_DEPTH;
    double most = policy->profile.timeout_max;
    double timeout = options->timeout > 0 && options->timeout < most ? options->timeout : most;
    submit(job, (struct request){.mode = MODE_REACH, .timeout = timeout},
           xasprintf("%d %d", job->reach.wanted_depth, (int)(timeout * SEARCH_SHARE * 1000)),
           on_search);
    return job;
}

static void keep(void *context, struct reach *reach, const struct error *error)
{
    await_settle(context, reach, error);
}

bool reach_run(struct engine *engine, struct policy *policy, const struct reach_options *options,
               struct reach *reach, struct error *error)
{
    struct awaited awaited = await_into(reach, sizeof *reach, error);
    reach_start(engine, policy, &(struct reach_options){options->depth, options->timeout, &awaited},
                keep);
    return await_outcome(engine, &awaited);
}

json_t *reach_to_json(const struct reach *reach)
{
    json_t *routes = json_array();
    for (size_t i = 0; i < reach->route_count; i++) {
        const struct route *route = &reach->routes[i];
        json_array_append_new(routes,
                              json_pack("{so so si}", "target", json_text(route->target), "code",
                                        json_text(route->code), "steps", route->steps));
    }
    return json_pack("{si so si sb sI so so}", "schema", RESULT_SCHEMA, "routes", routes, "depth",
                     reach->depth, "complete", reach->depth >= reach->wanted_depth, "objects",
                     (json_int_t)reach->objects, "unconfirmed", json_strlist(&reach->unconfirmed),
                     "missing", json_strlist(&reach->missing));
}

void reach_free(struct reach *reach)
{
    for (size_t i = 0; i < reach->route_count; i++) {
        free(reach->routes[i].target);
        free(reach->routes[i].code);
    }
    free(reach->routes);
    strlist_free(&reach->unconfirmed);
    strlist_free(&reach->missing);
    *reach = (struct reach){0};
}
