#include "research/peel.h"

#include <stdlib.h>

#include "engine/await.h"
#include "research/outcome.h"

struct peel_job {
    struct engine *engine;
    struct request request;
    struct snippet snippet;
    struct peel_options options;
    peel_done_fn *done;
    struct peel peel;
    uint64_t run;
    bool in_callback; /* a cancel then only marks the job */
    bool cancelled;
};

static void job_free(struct peel_job *job)
{
    policy_release(job->request.policy);
    snippet_free(&job->snippet);
    peel_free(&job->peel);
    free(job);
}

static bool misses_a_decoy(const struct result *result)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (result->notes[i].kind == NOTE_ABSENT_TARGET)
            return result->cell == CELL_REDUCED;
    return false;
}

/* Takes the result as the next step. True if another must follow. */
static bool advance(struct peel_job *job, struct result *result)
{
    struct peel *peel = &job->peel;
    struct result *step = &peel->steps[peel->step_count++];
    *step = *result;
    *result = (struct result){0};
    peel->end = step->verdict;
    peel->breaches = result_breach_set(step);

    const struct event *denial = result_first_denial(step);
    unsigned blocker =
        denial && step->verdict == VERDICT_BLOCKED ? LAYER_BIT(rule_layer(denial->rule)) : 0;
    if (!denial || !(blocker & ~job->request.off)) {
        peel->partial = misses_a_decoy(step);
        peel->stop = peel->partial ? PEEL_NO_DECOY : PEEL_COMPLETE;
        return false;
    }
    peel->chain[peel->chain_length++] = denial->rule;
    job->request.off |= blocker;
    peel->partial = step->cell == CELL_REDUCED && (blocker & LAYERS_KERNEL);
    if (peel->partial)
        peel->stop = PEEL_AT_KERNEL;
    else if (job->options.keep_rlimit && blocker == LAYER_BIT(LAYER_RLIMIT))
        peel->stop = PEEL_AT_RLIMIT;
    return peel->stop == PEEL_COMPLETE;
}

static void on_result(void *context, struct result *result, const struct error *error)
{
    struct peel_job *job = context;
    job->run = 0;
    bool more = result && advance(job, result);
    job->in_callback = true;
    if (result && job->options.on_step)
        job->options.on_step(job->options.context, &job->peel);
    if (more && !job->cancelled) {
        job->in_callback = false;
        job->run = engine_submit(job->engine, &job->request, on_result, job);
        return;
    }
    if (!job->cancelled)
        job->done(job->options.context, result ? &job->peel : NULL, error);
    job_free(job);
}

struct peel_job *peel_start(struct engine *engine, const struct request *request,
                            const struct peel_options *options, peel_done_fn *done)
{
    struct peel_job *job = xcalloc(1, sizeof *job);
    job->engine = engine;
    job->request = *request;
    job->request.snippet = &job->snippet;
    job->options = *options;
    job->done = done;
    policy_retain(request->policy);
    snippet_copy(&job->snippet, request->snippet);
    job->run = engine_submit(engine, &job->request, on_result, job);
    return job;
}

void peel_cancel(struct peel_job *job)
{
    if (!job)
        return;
    job->cancelled = true;
    if (job->in_callback)
        return;
    engine_cancel(job->engine, job->run);
    job_free(job);
}

struct waiter {
    struct peel_options options; /* the caller's */
    struct awaited awaited;
};

static void relay_step(void *context, const struct peel *so_far)
{
    const struct waiter *waiter = context;
    if (waiter->options.on_step)
        waiter->options.on_step(waiter->options.context, so_far);
}

static void keep(void *context, struct peel *peel, const struct error *error)
{
    await_settle(&((struct waiter *)context)->awaited, peel, error);
}

bool peel_run(struct engine *engine, const struct request *request,
              const struct peel_options *options, struct peel *peel, struct error *error)
{
    struct waiter waiter = {options ? *options : (struct peel_options){0},
                            await_into(peel, sizeof *peel, error)};
    peel_start(engine, request,
               &(struct peel_options){waiter.options.keep_rlimit, relay_step, &waiter}, keep);
    return await_outcome(engine, &waiter.awaited);
}

const struct result *peel_last(const struct peel *peel)
{
    return &peel->steps[peel->step_count ? peel->step_count - 1 : 0];
}

bool peel_is_escape(const struct peel *peel)
{
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        if (peel->steps[0].layers[layer] == STATE_OFF ||
            peel->steps[0].layers[layer] == STATE_OBSERVED)
            return false;
    return peel->chain_length == 0 && peel->end == VERDICT_ESCAPED;
}

bool peel_same_layers(const struct peel *a, const struct peel *b)
{
    if (a->chain_length != b->chain_length || a->end != b->end || a->breaches != b->breaches)
        return false;
    for (size_t i = 0; i < a->chain_length; i++)
        if (rule_layer(a->chain[i]) != rule_layer(b->chain[i]))
            return false;
    return true;
}

const char *peel_stop_reason(const struct peel *peel)
{
    static const char *const reasons[] = {
        [PEEL_AT_RLIMIT] = "rlimit was kept on",
        [PEEL_AT_KERNEL] = "the reduced cell cannot switch off a kernel layer",
        [PEEL_NO_DECOY] = "the reduced cell has no decoy files and no listener",
    };
    return reasons[peel->stop];
}

void peel_describe(struct buf *out, const struct peel *peel)
{
    struct outcome outcome = outcome_of_peel(peel);
    for (size_t i = 0; i < outcome.chain_length; i++)
        outcome.chain[i].min_abi = 0;
    outcome_describe(out, &outcome);
}

json_t *peel_to_json(const struct peel *peel)
{
    struct outcome outcome = outcome_of_peel(peel);
    json_t *json = json_pack("{si}", "schema", RESULT_SCHEMA);
    json_t *steps = json_array();
    for (size_t i = 0; i < peel->step_count; i++)
        json_array_append_new(steps, result_to_json(&peel->steps[i]));
    json_object_update_new(json, outcome_to_json(&outcome));
    json_object_set_new(json, "partial", json_boolean(peel->partial));
    json_object_set_new(json, "steps", steps);
    return json;
}

void peel_free(struct peel *peel)
{
    for (size_t i = 0; i < peel->step_count; i++)
        result_free(&peel->steps[i]);
    *peel = (struct peel){0};
}
