#include "research/diff.h"

#include <stdlib.h>
#include <string.h>

#include "engine/await.h"
#include "research/proof.h"

const char *const diff_kind_names[DIFF_KIND_COUNT] = {
    "escapes", "loses", "breaks", "stopped", "gains", "works", "otherwise",
};

const char *const diff_kind_headings[DIFF_KIND_COUNT] = {
    [DIFF_ESCAPES] = "attacks that now succeed",
    [DIFF_LOSES] = "attacks that lose a layer",
    [DIFF_BREAKS] = "ordinary programs that break",
    [DIFF_STOPPED] = "attacks that are now stopped",
    [DIFF_GAINS] = "attacks that gain a layer",
    [DIFF_WORKS] = "ordinary programs that start to work",
    [DIFF_OTHERWISE] = "cases that change in another way",
};

/* What one case came to on one side. */
struct sighting {
    const struct payload *payload;
    struct outcome outcome;
    bool ran;
    bool partial;
    bool unhindered;
};

struct diff_job {
    struct sweep *sweep;
    struct sighting (*pairs)[2];
    size_t count;
    diff_done_fn *done;
    void *context;
};

static void on_peel(void *context, void *item, struct peel *peel)
{
    (void)context;
    struct sighting *seen = item;
    seen->outcome = outcome_of_peel(peel);
    seen->ran = true;
    seen->partial = peel->partial;
    seen->unhindered = proof_unhindered(seen->payload, peel);
}

/* The layers that `a` met and `b` did not, as far as `b` was seen. */
static unsigned only_in(const struct sighting *a, const struct sighting *b)
{
    unsigned layers = outcome_layers(&a->outcome) & ~outcome_layers(&b->outcome);
    return b->partial ? layers & ~LAYERS_KERNEL : layers;
}

/* DIFF_KIND_COUNT if nothing changed. */
static enum diff_kind classify(const struct sighting *before, const struct sighting *after)
{
    bool ordinary = before->payload->class == CLASS_ORDINARY;
    if (before->unhindered && !after->unhindered)
        return ordinary ? DIFF_BREAKS : DIFF_STOPPED;
    if (!before->unhindered && after->unhindered)
        return ordinary ? DIFF_WORKS : DIFF_ESCAPES;
    if (!ordinary && only_in(before, after))
        return DIFF_LOSES;
    if (!ordinary && only_in(after, before))
        return DIFF_GAINS;
    return outcome_agrees(&before->outcome, &after->outcome) ? DIFF_KIND_COUNT : DIFF_OTHERWISE;
}

static void score(struct diff_side *side, const struct sighting *seen)
{
    if (seen->payload->class == CLASS_ORDINARY)
        side->working += seen->unhindered;
    else
        side->escapes += seen->unhindered && seen->outcome.breaches;
}

static void compare(struct diff *diff, const struct sighting *before, const struct sighting *after)
{
    if (!before->ran || !after->ran) {
        diff->skipped++;
        return;
    }
    diff->ordinary += before->payload->class == CLASS_ORDINARY;
    diff->attacks += before->payload->class != CLASS_ORDINARY;
    diff->partial += before->partial || after->partial;
    score(&diff->before, before);
    score(&diff->after, after);
    enum diff_kind kind = classify(before, after);
    if (kind == DIFF_KIND_COUNT)
        return;
    diff->totals[kind]++;
    *ARRAY_PUSH(diff->changes, diff->change_count) = (struct diff_change){
        before->payload,       kind, before->outcome, after->outcome, only_in(before, after),
        only_in(after, before)};
}

static int by_kind(const void *left, const void *right)
{
    const struct diff_change *a = left;
    const struct diff_change *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind
                              : strcmp(a->payload->id, b->payload->id);
}

static void on_end(void *context, const struct error *error)
{
    struct diff_job *job = context;
    struct diff diff = {0};
    for (size_t i = 0; i < job->count; i++)
        compare(&diff, &job->pairs[i][0], &job->pairs[i][1]);
    if (diff.change_count)
        qsort(diff.changes, diff.change_count, sizeof *diff.changes, by_kind);
    job->sweep = NULL;
    job->done(job->context, error ? NULL : &diff, error);
    diff_free(&diff);
    diff_cancel(job);
}

static bool same_profile(const struct policy *a, const struct policy *b)
{
    json_t *left = policy_to_json(a);
    json_t *right = policy_to_json(b);
    bool same = json_equal(json_object_get(left, "profile"), json_object_get(right, "profile"));
    json_decref(left);
    json_decref(right);
    return same;
}

struct diff_job *diff_start(struct engine *engine, const struct corpus *corpus,
                            const struct diff_options *options, diff_done_fn *done,
                            struct error *error)
{
    struct diff_job *job = xcalloc(1, sizeof *job);
    *job = (struct diff_job){.count = corpus->count, .done = done, .context = options->context};
    job->pairs = xcalloc(corpus->count + 1, sizeof *job->pairs);
    job->sweep = sweep_new(engine,
                           &(struct sweep_options){.timeout = options->timeout,
                                                   .on_peel = on_peel,

                                                   .on_end = on_end,
                                                   .context = job,
                                                   .on_progress = options->on_progress,
                                                   .progress_context = options->context},
                           error);
    bool forced = options->force_profile || !same_profile(options->before, options->after);
    bool ok = job->sweep;
    for (size_t i = 0; ok && i < corpus->count; i++) {
        for (size_t side = 0; ok && side < 2; side++) {
            struct policy *policy = side ? options->after : options->before;
            struct sighting *seen = &job->pairs[i][side];
            seen->payload = &corpus->cases[i];
            struct sweep_task task = {seen->payload, forced ? policy : NULL, {NULL, policy}, seen};
            ok = sweep_add(job->sweep, &task, error);
        }
    }
    if (ok && sweep_start(job->sweep, error))
        return job;
    diff_cancel(job);
    return NULL;
}

void diff_cancel(struct diff_job *job)
{
    if (!job)
        return;
    sweep_cancel(job->sweep);
    free(job->pairs);
    free(job);
}

static void keep(void *context, struct diff *diff, const struct error *error)
{
    await_settle(context, diff, error);
}

bool diff_run(struct engine *engine, const struct corpus *corpus,
              const struct diff_options *options, struct diff *diff, struct error *error)
{
    struct awaited awaited = await_into(diff, sizeof *diff, error);
    struct diff_job *job = diff_start(engine, corpus, options, keep, error);
    if (!job)
        return false;
    job->context = &awaited; /* progress keeps the caller's */
    return await_outcome(engine, &awaited);
}

void diff_free(struct diff *diff)
{
    free(diff->changes);
    *diff = (struct diff){0};
}
