#include "research/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "research/assess.h"
#include "research/policy_cache.h"

struct evidence_job {
    struct engine *engine;
    struct evidence_options options;
    evidence_done_fn *done;
    struct corpus shipped;
    struct policy_cache policies;
    struct evidence evidence;
    struct minimize_job *minimizing;
    struct peel_job *peeling;
    struct fix_job *fixing;
};

void evidence_cancel(struct evidence_job *job)
{
    if (!job)
        return;
    minimize_cancel(job->minimizing);
    peel_cancel(job->peeling);
    fix_cancel(job->fixing);
    evidence_free(&job->evidence);
    policy_cache_free(&job->policies);
    corpus_free(&job->shipped);
    free(job);
}

static void finish(struct evidence_job *job, const struct error *error)
{
    job->done(job->options.context, error ? NULL : &job->evidence, error);
    evidence_cancel(job);
}

static struct request minimal_request(const struct evidence_job *job)
{
    struct request request = job->evidence.request;
    request.snippet = &job->evidence.minimal.snippet;
    return request;
}

static void on_fix(void *context, struct fix *fix, const struct error *error)
{
    struct evidence_job *job = context;
    job->fixing = NULL;
    if (fix) {
        job->evidence.fix = *fix;
        *fix = (struct fix){0};
    }
    finish(job, error);
}

static void match_and_fix(struct evidence_job *job)
{
    struct evidence *evidence = &job->evidence;
    const struct peel *peel = &evidence->minimal.peels[0];
    struct vector_peel peels[] = {{evidence->request.policy->rules.base, peel},
                                  {POLICY_DEFAULT_RULES, &evidence->hardened}};
    enum standing standing = assess(peel).standing;
    struct vector vector;
    vector_of(&vector, &evidence->minimal.outline, evidence->minimal.snippet.text);
    if (standing != STANDING_HARMLESS)
        evidence->match =
            vector_find(job->options.corpus, &vector, peels, evidence->models_reference ? 2 : 1);
    evidence->fix_sought = standing >= STANDING_BYPASS;
    struct request request = minimal_request(job);
    struct fix_options options = {&vector, job->options.corpus, standing == STANDING_BYPASS,
                                  peel->breaches, job};
    if (evidence->fix_sought)
        job->fixing = fix_start(job->engine, &request, &options, on_fix);
    vector_free(&vector);
    if (!job->fixing)
        finish(job, NULL);
}

static peel_done_fn on_peel;

static void peel_with(struct evidence_job *job, struct policy *policy, bool cold)
{
    struct request request = minimal_request(job);
    request.policy = policy;
    request.cold = cold;
    job->peeling =
        peel_start(job->engine, &request, &(struct peel_options){.context = job}, on_peel);
}

/* First the cold peel, then the one under hardened. */
static void on_peel(void *context, struct peel *peel, const struct error *error)
{
    struct evidence_job *job = context;
    struct evidence *evidence = &job->evidence;
    job->peeling = NULL;
    if (!peel) {
        finish(job, error);
        return;
    }
    bool was_cold = evidence->cold.step_count == 0;
    *(was_cold ? &evidence->cold : &evidence->hardened) = *peel;
    *peel = (struct peel){0};
    if (!was_cold) {
        match_and_fix(job);
        return;
    }
    struct error trouble;
    struct policy *hardened =
        policy_cache_get(&job->policies, (struct policy_part){NULL, evidence->request.policy},
                         (struct policy_part){POLICY_DEFAULT_RULES}, &trouble);
    if (hardened)
        peel_with(job, hardened, evidence->request.cold);
    else
        finish(job, &trouble);
}

static void on_minimized(void *context, struct minimized *minimized, const struct error *error)
{
    struct evidence_job *job = context;
    struct evidence *evidence = &job->evidence;
    job->minimizing = NULL;
    if (minimized) {
        evidence->minimal = *minimized;
        *minimized = (struct minimized){0};
    }
    if (!minimized || evidence->minimal.end == MINIMIZE_INVALID)
        finish(job, error);
    else if (evidence->models_reference)
        peel_with(job, evidence->request.policy, true);
    else
        match_and_fix(job);
}

static void relay_progress(void *context, const struct minimize_progress *progress)
{
    const struct evidence_job *job = context;
    if (job->options.on_progress)
        job->options.on_progress(job->options.context, progress);
}

struct evidence_job *evidence_start(struct engine *engine, const struct request *request,
                                    const struct evidence_options *options, evidence_done_fn *done,
                                    struct error *error)
{
    struct evidence_job *job = xcalloc(1, sizeof *job);
    *job = (struct evidence_job){engine, *options, done};
    if (!options->corpus) {
        job->options.corpus = &job->shipped;
        if (!vector_load_shipped(&job->shipped, error)) {
            evidence_cancel(job);
            return NULL;
        }
    }
    struct evidence *evidence = &job->evidence;
    const char *base = request->policy->rules.base;
    evidence->request = *request;
    evidence->request.snippet = NULL;
    policy_retain(request->policy);
    evidence->models_reference = base && strcmp(base, "reference") == 0;
    evidence->corpus_size = job->options.corpus->count;

    /* A header that does not load is only a comment. */
    struct error unread;
    size_t body_at = payload_body_offset(request->snippet->text);
    if (body_at && !payload_parse(&evidence->header, "", request->snippet, &unread))
        payload_free(&evidence->header);
    struct snippet code = *request->snippet;
    struct request headless = *request;
    code.text += evidence->header.body_at;
    code.len -= evidence->header.body_at;
    headless.snippet = &code;
    job->minimizing = minimize_start(
        engine, &headless,
        &(struct minimize_options){.on_progress = relay_progress, .context = job}, on_minimized);
    return job;
}

void evidence_free(struct evidence *evidence)
{
    policy_release(evidence->request.policy);
    payload_free(&evidence->header);
    minimized_free(&evidence->minimal);
    peel_free(&evidence->cold);
    peel_free(&evidence->hardened);
    fix_free(&evidence->fix);
    free(evidence->match.id);
    *evidence = (struct evidence){0};
}
