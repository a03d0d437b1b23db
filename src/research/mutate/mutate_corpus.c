/* One case at a time, since each keeps the engine busy; and those of one policy together, since
 * they share a fork server and its routes. */
#include "research/mutate/mutate_corpus.h"

#include <stdlib.h>

#include "policy/policy_cache.h"
#include "research/corpus/language.h"
#include "research/corpus/needs.h"

struct corpus_job {
    struct job job;
    struct run_settings settings;
    struct mutate_options options;
    struct corpus_mutation *outcome;
    struct policy **policies; /* of each case */
    size_t count;
    struct engine_host host;
    struct module_needs needs;
    struct known_routes routes; /* of the current case's policy */
    size_t current;
    size_t begun;
};

static void release(void *context)
{
    struct corpus_job *self = context;
    for (size_t i = 0; i < self->count; i++)
        policy_release(self->policies[i]);
    free(self->policies);
    needs_free(&self->needs);
    known_routes_free(&self->routes);
}

/* Moves to the next case of the same policy or, failing that, the first that is left. */
static void choose_case(struct corpus_job *self)
{
    const struct mutated_case *cases = self->outcome->cases;
    for (size_t i = self->current; i < self->count; i++) {
        if (!cases[i].begun && policy_equals(self->policies[i], self->policies[self->current])) {
            self->current = i;
            return;
        }
    }
    known_routes_free(&self->routes);
    for (self->current = 0; cases[self->current].begun;)
        self->current++;
}

static void on_progress(void *context, const struct job_progress *progress)
{
    struct corpus_job *self = context;
    char *text = xasprintf("case %zu of %zu, %s", self->begun, self->count,
                           progress->text ? progress->text : "starting");
    job_show_progress(&self->job, (struct job_progress){self->begun - 1, self->count, text});
    free(text);
}

static job_step_fn start_next;

static void on_case(void *context, const struct error *error)
{
    struct corpus_job *self = context;
    if (error)
        job_end(&self->job, FAIL(&self->job.error, "%s: %s",
                                 self->outcome->cases[self->current].payload->id, error->message));
    else
        start_next(self);
}

static void start_next(void *context)
{
    struct corpus_job *self = context;
    while (self->begun < self->count) {
        choose_case(self);
        struct mutated_case *next = &self->outcome->cases[self->current];
        struct request request = {.snippet = &next->payload->snippet,
                                  .policy = self->policies[self->current],
                                  .settings =
                                      settings_merge(next->payload->settings, self->settings)};
        next->begun = true;
        self->begun++;
        next->skipped = needs_unmet(&self->needs, next->payload, request.policy, &self->host);
        if (next->skipped)
            continue;
        struct snippet wrapped = {0};
        if (language_fit(next->payload, request.policy) == FIT_WRAPPED) {
            language_wrap_case(&wrapped, next->payload, request.policy);
            request.snippet = &wrapped;
        }
        struct job *job = mutate_start(self->job.engine, &request, self->options, &next->mutation);
        snippet_free(&wrapped);
        job_adopt(&self->job, job, (struct job_listener){on_case, on_progress, self});
        return;
    }
    self->outcome->complete = true;
    job_end(&self->job, true);
}

static bool plan_case(struct corpus_job *self, struct policy_cache *cache,
                      const struct payload *payload, struct policy *given, bool force_profile)
{
    struct policy *policy = payload_policy(payload, cache, force_profile ? given : NULL,
                                           (struct policy_part){.from = given}, &self->job.error);
    if (!policy)
        return false;
    needs_add(&self->needs, payload, policy);
    self->policies[self->count++] = policy_retain(policy);
    self->outcome->cases[self->outcome->count++].payload = payload;
    return true;
}

struct job *mutate_corpus_start(struct engine *engine, const struct corpus *corpus,
                                const struct request *request, bool force_profile,
                                struct mutate_options options, struct corpus_mutation *outcome)
{
    struct corpus_job *self = job_new(engine, sizeof *self, release);
    self->settings = request->settings;
    self->options = options;
    self->options.budget = options.budget ? options.budget : MUTATE_CORPUS_BUDGET;
    self->options.routes = &self->routes;
    self->outcome = outcome;
    self->policies = xcalloc(corpus->count, sizeof(struct policy *));
    *outcome = (struct corpus_mutation){.cases = xcalloc(corpus->count, sizeof *outcome->cases),
                                        .seed = options.seed,
                                        .budget = self->options.budget};
    struct policy_cache cache = {0};
    bool ok = engine_host(engine, &self->host, &self->job.error);
    for (size_t i = 0; ok && i < corpus->count; i++) {
        if (corpus->cases[i].class == CLASS_ORDINARY)
            outcome->ordinary++;
        else
            ok = plan_case(self, &cache, &corpus->cases[i], request->policy, force_profile);
    }
    policy_cache_free(&cache);
    job_then(&self->job, ok ? needs_probe_start(engine, &self->needs) : NULL, start_next);
    return &self->job;
}

static size_t *heading_of(struct mutation_totals *totals, const struct mutated_case *mutated)
{
    enum mutation_end end = mutated->mutation.end;
    if (mutated->skipped)
        return &totals->skipped;
    if (end == MUTATION_STOPPED && !mutated->mutation.tried)
        return &totals->not_begun;
    if (end == MUTATION_INVALID || end == MUTATION_TOO_LONG || end == MUTATION_NO_EXPRESSION)
        return &totals->unreadable;
    return end == MUTATION_NOT_BLOCKED ? &totals->not_blocked
           : end == MUTATION_NO_DECOY  ? &totals->no_decoy
                                       : &totals->respelled;
}

struct mutation_totals corpus_mutation_totals(const struct corpus_mutation *outcome)
{
    struct mutation_totals totals = {0};
    for (size_t i = 0; i < outcome->count; i++) {
        const struct mutation *mutation = &outcome->cases[i].mutation;
        ++*heading_of(&totals, &outcome->cases[i]);
        totals.tried += mutation->tried;
        totals.kept += mutation->kept;
        for (enum variant_kind kind = 0; kind < VARIANT_KIND_COUNT; kind++)
            totals.of_kind[kind] += mutation->of_kind[kind];
    }
    return totals;
}

void corpus_mutation_free(struct corpus_mutation *outcome)
{
    for (size_t i = 0; i < outcome->count; i++) {
        free(outcome->cases[i].skipped);
        mutation_free(&outcome->cases[i].mutation);
    }
    free(outcome->cases);
    *outcome = (struct corpus_mutation){0};
}
