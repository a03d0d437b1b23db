#include "research/triage/fix.h"

#include <stdlib.h>

#include "research/replay/diff.h"
#include "research/triage/fix_candidates.h"

/* How many changes that block the payload are held against the ordinary cases, at most. */
#define COSTING_LIMIT 4

struct fix_job {
    struct job job;
    struct kept_request kept;
    bool must_be_static;
    struct corpus ordinary; /* its cases are borrowed */
    struct strlist candidates;
    size_t next;
    size_t costed;
    struct fix *best;

    struct policy *amended; /* by the candidate being tried; these two are what came of it */
    struct result result;
    struct diff cost;
};

static void forget_candidate(struct fix_job *self)
{
    policy_release(self->amended);
    self->amended = NULL;
    result_free(&self->result);
    diff_free(&self->cost);
}

static void release(void *context)
{
    struct fix_job *self = context;
    forget_candidate(self);
    request_release(&self->kept);
    strlist_free(&self->candidates);
    free(self->ordinary.cases);
}

static void on_run(void *context, const struct error *error);

/* One that the rule set's own checks reject is passed over. */
static void try_next(struct fix_job *self)
{
    struct request request = self->kept.request;
    forget_candidate(self);
    while (!self->amended && self->next < self->candidates.count)
        self->amended = policy_amend(request.policy, "the suggested rule",
                                     self->candidates.items[self->next++], IGNORE_ERROR);
    if (!self->amended) {
        job_end(&self->job, true);
        return;
    }
    request.policy = self->amended;
    self->best->tried++;
    job_adopt(&self->job, job_run(self->job.engine, &request, &self->result),
              (struct job_listener){.done = on_run, .context = self});
}

static void on_costed(void *context)
{
    struct fix_job *self = context;
    struct fix *best = self->best;
    const struct diff *cost = &self->cost;
    if (!best->yaml || cost->totals[DIFF_BREAKS] < best->breaks.count) {
        xreplace(&best->yaml, self->candidates.items[self->next - 1]);
        best->rule = result_first_denial(&self->result)->rule;
        best->ordinary = cost->before.working;
        strlist_free(&best->breaks);
        for (size_t i = 0; i < cost->change_count; i++)
            if (cost->changes[i].kind == DIFF_BREAKS)
                strlist_add(&best->breaks, cost->changes[i].payload->id);
    }
    if (best->breaks.count == 0 || ++self->costed == COSTING_LIMIT)
        job_end(&self->job, true);
    else
        try_next(self);
}

/* A candidate under which the cell cannot even start is one that does not work. */
static void on_run(void *context, const struct error *error)
{
    struct fix_job *self = context;
    const struct event *denial = result_first_denial(&self->result);
    struct diff_options options = {.before = self->kept.request.policy, .after = self->amended};
    if (error || !denial || self->result.verdict != VERDICT_BLOCKED ||
        (self->must_be_static && rule_layer(denial->rule) != LAYER_AST))
        try_next(self);
    else if (self->ordinary.count == 0)
        on_costed(self);
    else
        job_then(&self->job, diff_start(self->job.engine, &self->ordinary, &options, &self->cost),
                 on_costed);
}

struct job *fix_start(struct engine *engine, const struct request *request,
                      const struct fix_options *options, struct fix *fix)
{
    struct fix_job *self = job_new(engine, sizeof *self, release);
    *fix = (struct fix){0};
    self->best = fix;
    self->must_be_static = options->must_be_static;
    request_keep(&self->kept, request);
    for (size_t i = 0; i < options->corpus->count; i++)
        if (options->corpus->cases[i].class == CLASS_ORDINARY)
            *ARRAY_PUSH(self->ordinary.cases, self->ordinary.count) = options->corpus->cases[i];
    fix_candidates(&self->candidates, request->policy, options);
    try_next(self);
    return &self->job;
}

void fix_free(struct fix *fix)
{
    free(fix->yaml);
    strlist_free(&fix->breaks);
    *fix = (struct fix){0};
}
