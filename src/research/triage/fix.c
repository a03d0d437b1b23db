#include "research/triage/fix.h"

#include <stdlib.h>

#include "base/text.h"
#include "research/triage/fix_candidates.h"

/* How many changes that block the payload are held against the ordinary cases, at most. */
#define COSTING_LIMIT 4

struct fix_job {
    struct job job;
    struct kept_request kept;
    bool must_be_static;
    const struct corpus *corpus;
    struct strlist candidates;
    size_t next;
    size_t costed;
    struct fix *best;

    struct policy *amended; /* by the candidate being tried; these two are what came of it */
    struct result result;
    struct fix_cost cost;
};

static void forget_candidate(struct fix_job *self)
{
    policy_release(self->amended);
    self->amended = NULL;
    result_free(&self->result);
    strlist_free(&self->cost.breaks);
}

static void release(void *context)
{
    struct fix_job *self = context;
    forget_candidate(self);
    request_release(&self->kept);
    strlist_free(&self->candidates);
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
    if (!best->yaml || self->cost.breaks.count < best->cost.breaks.count) {
        xreplace(&best->yaml, self->candidates.items[self->next - 1]);
        policy_release(best->policy);
        best->policy = policy_retain(self->amended);
        best->rule = result_first_denial(&self->result)->rule;
        strlist_free(&best->cost.breaks);
        best->cost = self->cost;
        self->cost = (struct fix_cost){0};
    }
    if (best->cost.breaks.count == 0 || ++self->costed == COSTING_LIMIT)
        job_end(&self->job, true);
    else
        try_next(self);
}

/* A candidate under which the cell cannot even start is one that does not work. */
static void on_run(void *context, const struct error *error)
{
    struct fix_job *self = context;
    const struct event *denial = result_first_denial(&self->result);
    bool only_static = text_starts_with(self->candidates.items[self->next - 1], "ast:");
    if (error || !denial || self->result.verdict != VERDICT_BLOCKED ||
        (self->must_be_static && rule_layer(denial->rule) != LAYER_AST))
        try_next(self);
    else
        job_then_showing(&self->job,
                         fix_cost_start(self->job.engine, self->corpus, self->kept.request.policy,
                                        self->amended, only_static, &self->cost),
                         on_costed);
}

struct job *fix_start(struct engine *engine, const struct request *request,
                      const struct fix_options *options, struct fix *fix)
{
    struct fix_job *self = job_new(engine, sizeof *self, release);
    *fix = (struct fix){0};
    self->job.phase = "looking for a fix";
    self->best = fix;
    self->must_be_static = options->must_be_static;
    request_keep(&self->kept, request);
    self->corpus = options->corpus;
    fix_candidates(&self->candidates, request->policy, options);
    try_next(self);
    return &self->job;
}

void fix_free(struct fix *fix)
{
    free(fix->yaml);
    policy_release(fix->policy);
    strlist_free(&fix->cost.breaks);
    *fix = (struct fix){0};
}
