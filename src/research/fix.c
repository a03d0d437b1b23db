#include "research/fix.h"

#include <stdlib.h>

#include "research/diff.h"
#include "research/fix_candidates.h"

/* How many changes that block the payload are held against the ordinary cases, at most. */
#define COSTING_LIMIT 4

struct fix_job {
    struct engine *engine;
    struct request request;
    struct snippet snippet;
    struct fix_options options;
    fix_done_fn *done;
    struct corpus ordinary; /* its cases are borrowed */
    struct strlist candidates;
    size_t next;
    size_t costed;
    struct fix best;

    struct policy *amended; /* by the candidate being tried */
    enum rule rule;
    uint64_t run;
    struct diff_job *diff;
};

void fix_cancel(struct fix_job *job)
{
    if (!job)
        return;
    engine_cancel(job->engine, job->run);
    diff_cancel(job->diff);
    policy_release(job->amended);
    policy_release(job->request.policy);
    snippet_free(&job->snippet);
    strlist_free(&job->candidates);
    fix_free(&job->best);
    free(job->ordinary.cases);
    free(job);
}

static void finish(struct fix_job *job, const struct error *error)
{
    job->done(job->options.context, error ? NULL : &job->best, error);
    fix_cancel(job);
}

static engine_done_fn on_run;

/* False if none is left. One that the rule set's own checks reject is passed over. */
static bool try_next(struct fix_job *job)
{
    struct error rejected;
    policy_release(job->amended);
    job->amended = NULL;
    while (!job->amended && job->next < job->candidates.count)
        job->amended = policy_amend(job->request.policy, "the suggested rule",
                                    job->candidates.items[job->next++], &rejected);
    if (!job->amended)
        return false;
    struct request request = job->request;
    request.policy = job->amended;
    job->best.tried++;
    job->run = engine_submit(job->engine, &request, on_run, job);
    return true;
}

static void on_diff(void *context, struct diff *diff, const struct error *error)
{
    struct fix_job *job = context;
    job->diff = NULL;
    if (diff && (!job->best.yaml || diff->totals[DIFF_BREAKS] < job->best.breaks.count)) {
        size_t tried = job->best.tried;
        fix_free(&job->best);
        job->best = (struct fix){xstrdup(job->candidates.items[job->next - 1]), job->rule, tried,
                                 diff->before.working};
        for (size_t i = 0; i < diff->change_count; i++)
            if (diff->changes[i].kind == DIFF_BREAKS)
                strlist_add(&job->best.breaks, diff->changes[i].payload->id);
    }
    if (!diff || job->best.breaks.count == 0 || ++job->costed == COSTING_LIMIT || !try_next(job))
        finish(job, error);
}

static void find_cost(struct fix_job *job)
{
    struct error error;
    struct diff_options options = {job->request.policy, job->amended, .context = job};
    if (job->ordinary.count == 0)
        on_diff(job, &(struct diff){0}, NULL);
    else if (!(job->diff = diff_start(job->engine, &job->ordinary, &options, on_diff, &error)))
        finish(job, &error);
}

/* A candidate under which the cell cannot even start is one that does not work. */
static void on_run(void *context, struct result *result, const struct error *error)
{
    struct fix_job *job = context;
    const struct event *denial = result ? result_first_denial(result) : NULL;
    (void)error;
    job->run = 0;
    if (job->amended && denial && result->verdict == VERDICT_BLOCKED &&
        (!job->options.must_be_static || rule_layer(denial->rule) == LAYER_AST)) {
        job->rule = denial->rule;
        find_cost(job);
    } else if (!try_next(job)) {
        finish(job, NULL);
    }
}

struct fix_job *fix_start(struct engine *engine, const struct request *request,
                          const struct fix_options *options, fix_done_fn *done)
{
    struct fix_job *job = xcalloc(1, sizeof *job);
    *job = (struct fix_job){engine, *request, .options = *options, .done = done};
    job->request.snippet = &job->snippet;
    policy_retain(request->policy);
    snippet_copy(&job->snippet, request->snippet);
    for (size_t i = 0; i < options->corpus->count; i++)
        if (options->corpus->cases[i].class == CLASS_ORDINARY)
            *ARRAY_PUSH(job->ordinary.cases, job->ordinary.count) = options->corpus->cases[i];
    fix_candidates(&job->candidates, request->policy, options);
    if (!try_next(job)) {
        /* The callback must still come from engine_dispatch. */
        struct request idle = {&job->snippet, request->policy, MODE_CHECK};
        job->run = engine_submit(engine, &idle, on_run, job);
    }
    return job;
}

void fix_free(struct fix *fix)
{
    free(fix->yaml);
    strlist_free(&fix->breaks);
    *fix = (struct fix){0};
}
