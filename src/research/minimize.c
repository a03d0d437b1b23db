/* Each pass proposes edits from one outline, and they are tried a batch at a time. The first of a
 * batch that holds is kept and those after it are tried again, so the outcome does not depend on
 * the number of jobs. After a pass that changed anything, the coarsest pass starts again. */
#include "research/minimize.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "research/assess.h"
#include "research/edit.h"
#include "research/trial.h"

#define BATCH_LIMIT 8
/* An edit may leave an endless loop, so a trial gets little more time than the original took. */
#define TRIAL_SECONDS 0.5
#define TRIAL_SLACK 4
/* A busy host can take that time from a good edit. Those that ran out of it and are still on offer
 * at the end get one more trial, this many times as long. */
#define PATIENCE 8

static void (*const passes[])(struct edits *edits) = {
    propose_comments,    propose_statements, propose_blocks, propose_inlining,
    propose_expressions, propose_literals,   propose_layout,
};

struct minimize_job {
    struct trial_plan plan;
    struct minimize_options options;
    minimize_done_fn *done;
    double started_ms;
    double trial_timeout;
    bool any_cut_short;
    bool patient;
    struct minimized original;
    struct snippet best;

    uint64_t run;        /* that asks for an outline */
    struct snippet base; /* the best when the pass began, and its outline */
    struct outline outline;
    size_t pass;
    struct edits edits;
    struct edit made; /* those of them that held */
    size_t cursor;
    json_t *failed; /* the hashes of texts, as keys: false where time ran out, else true */

    struct trial batch[BATCH_LIMIT];
    size_t batch_edits[BATCH_LIMIT];
    size_t batch_size;
    size_t running;
};

static size_t count_lines(const struct snippet *snippet)
{
    size_t lines = 0;
    for (size_t at = 0; at < snippet->len; at++)
        lines += snippet->text[at] == '\n' || at + 1 == snippet->len;
    return lines;
}

static struct minimize_progress progress_of(const struct minimize_job *job,
                                            const struct snippet *best)
{
    return (struct minimize_progress){
        job->plan.runs, job->original.snippet.len, count_lines(&job->original.snippet),
        best->len,      count_lines(best),         clock_ms() - job->started_ms};
}

static void clear_batch(struct minimize_job *job)
{
    for (size_t i = 0; i < BATCH_LIMIT; i++)
        trial_clear(&job->batch[i]);
    job->batch_size = job->running = 0;
}

void minimize_cancel(struct minimize_job *job)
{
    if (!job)
        return;
    engine_cancel(job->plan.engine, job->run);
    clear_batch(job);
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++)
        policy_release(job->plan.policies[i]);
    minimized_free(&job->original);
    snippet_free(&job->best);
    snippet_free(&job->base);
    outline_free(&job->outline);
    edits_free(&job->edits);
    edit_free(&job->made);
    json_decref(job->failed);
    free(job);
}

/* Frees the job, and gives the original with `best`, if not NULL, as its text. */
static struct minimized conclude(struct minimize_job *job, enum minimize_end end,
                                 const struct snippet *best)
{
    struct minimized outcome = job->original;
    outcome.end = end;
    outcome.progress = progress_of(job, best ? best : &outcome.snippet);
    job->original = (struct minimized){0};
    if (best) {
        snippet_free(&outcome.snippet);
        snippet_copy(&outcome.snippet, best);
    }
    minimize_cancel(job);
    return outcome;
}

static void finish(struct minimize_job *job, enum minimize_end end, const struct error *error)
{
    minimize_done_fn *done = job->done;
    void *context = job->options.context;
    struct minimized outcome = conclude(job, end, end == MINIMIZE_COMPLETE ? &job->best : NULL);
    done(context, error ? NULL : &outcome, error);
    minimized_free(&outcome);
}

void minimize_stop(struct minimize_job *job, struct minimized *best)
{
    outline_free(&job->original.outline);
    *best = conclude(job, MINIMIZE_STOPPED, &job->best);
}

static void keep_peels(struct minimize_job *job, struct trial *trial)
{
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++) {
        peel_free(&job->original.peels[i]);
        job->original.peels[i] = trial->peels[i];
        trial->peels[i] = (struct peel){0};
    }
}

static void on_confirmed(void *context, struct trial *trial, const struct error *error)
{
    struct minimize_job *job = context;
    if (trial->held) {
        keep_peels(job, trial);
        outline_free(&job->original.outline);
        job->original.outline = job->outline;
        job->outline = (struct outline){0};
    }
    finish(job, trial->held ? MINIMIZE_COMPLETE : MINIMIZE_UNSTEADY, error);
}

/* With the request's own time limit. */
static void try_best(struct minimize_job *job, trial_done_fn *done)
{
    struct snippet copy;
    snippet_copy(&copy, &job->best);
    trial_start(&job->batch[0], &job->plan, &copy, job->plan.request.timeout, done, job);
}

struct hash {
    char digits[17];
};

/* FNV-1a. A collision only passes over one edit. */
static struct hash hash_of(const char *text)
{
    uint64_t value = UINT64_C(0xcbf29ce484222325);
    for (; *text; text++)
        value = (value ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    struct hash hash;
    snprintf(hash.digits, sizeof hash.digits, "%" PRIx64, value);
    return hash;
}

static bool has_failed(const struct minimize_job *job, const char *text)
{
    const json_t *for_good = json_object_get(job->failed, hash_of(text).digits);
    return job->patient ? json_is_true(for_good) : for_good != NULL;
}

static double within_request(const struct minimize_job *job, double seconds)
{
    double given =
        job->plan.request.timeout > 0 ? job->plan.request.timeout : ENGINE_DEFAULT_TIMEOUT;
    return seconds < given ? seconds : given;
}

static trial_done_fn on_trial;
static void ask_for_outline(struct minimize_job *job);

static void fill_batch(struct minimize_job *job)
{
    size_t room = engine_jobs(job->plan.engine);
    for (;
         job->cursor < job->edits.count && job->batch_size < room && job->batch_size < BATCH_LIMIT;
         job->cursor++) {
        const struct edit *edit = &job->edits.items[job->cursor];
        char *text = edit->count ? edit_apply(&job->edits, &job->made, edit) : NULL;
        struct snippet snippet = {text, text ? strlen(text) : 0};
        if (text && snippet.len < job->best.len && !has_failed(job, text)) {
            job->batch_edits[job->batch_size] = job->cursor;
            trial_start(&job->batch[job->batch_size++], &job->plan, &snippet, job->trial_timeout,
                        on_trial, job);
        }
        snippet_free(&snippet);
    }
    job->running = job->batch_size;
}

static void begin_pass(struct minimize_job *job, size_t pass)
{
    edits_free(&job->edits);
    edit_free(&job->made);
    job->edits = (struct edits){job->base.text, job->base.len, &job->outline};
    job->cursor = 0;
    job->pass = pass;
    passes[pass](&job->edits);
}

static void start_again_patiently(struct minimize_job *job)
{
    job->patient = true;
    job->trial_timeout = within_request(job, PATIENCE * job->trial_timeout);
    ask_for_outline(job);
}

static void advance(struct minimize_job *job)
{
    fill_batch(job);
    while (job->batch_size == 0 && job->made.count == 0 && job->pass + 1 < ARRAY_LEN(passes)) {
        begin_pass(job, job->pass + 1);
        fill_batch(job);
    }
    if (job->batch_size > 0)
        return;
    if (job->made.count > 0)
        ask_for_outline(job);
    else if (job->any_cut_short && !job->patient)
        start_again_patiently(job);
    else if (job->best.len == job->original.snippet.len)
        finish(job, MINIMIZE_COMPLETE, NULL);
    else
        try_best(job, on_confirmed);
}

static void on_trial(void *context, struct trial *trial, const struct error *error)
{
    struct minimize_job *job = context;
    if (error) {
        finish(job, MINIMIZE_STOPPED, error);
        return;
    }
    if (!trial->held)
        json_object_set_new(job->failed, hash_of(trial->snippet.text).digits,
                            json_boolean(job->patient || !trial->cut_short));
    job->any_cut_short |= trial->cut_short;
    if (--job->running > 0)
        return;
    for (size_t i = 0; i < job->batch_size; i++) {
        if (!job->batch[i].held)
            continue;
        snippet_free(&job->best);
        snippet_copy(&job->best, &job->batch[i].snippet);
        edit_merge(&job->made, &job->edits.items[job->batch_edits[i]]);
        job->cursor = job->batch_edits[i] + 1;
        break;
    }
    clear_batch(job);
    if (job->options.on_progress) {
        struct minimize_progress progress = progress_of(job, &job->best);
        job->options.on_progress(job->options.context, &progress);
    }
    advance(job);
}

static bool is_pointless(const struct minimize_job *job)
{
    for (size_t i = 0; i < MINIMIZE_POLICIES && job->plan.policies[i]; i++) {
        const struct peel *peel = &job->original.peels[i];
        if (peel->chain_length || peel->end != VERDICT_ALLOWED ||
            assess_absent_target(peel_last(peel)) ||
            (job->plan.keep_stdout && peel_last(peel)->out.len))
            return false;
    }
    return true;
}

static void on_outline(void *context, struct result *result, const struct error *error)
{
    struct minimize_job *job = context;
    struct error trouble;
    job->run = 0;
    outline_free(&job->outline);
    if (!result || !outline_parse(&job->outline, result->answer, job->base.len, &trouble) ||
        (!job->original.outline.count &&
         !outline_parse(&job->original.outline, result->answer, job->base.len, &trouble))) {
        finish(job, MINIMIZE_STOPPED, result ? &trouble : error);
    } else if (is_pointless(job)) {
        finish(job, MINIMIZE_POINTLESS, NULL);
    } else {
        begin_pass(job, 0);
        advance(job);
    }
}

static void ask_for_outline(struct minimize_job *job)
{
    snippet_free(&job->base);
    snippet_copy(&job->base, &job->best);
    struct request request = {&job->base, job->plan.policies[0], MODE_OUTLINE};
    job->run = engine_submit(job->plan.engine, &request, on_outline, job);
}

static double trial_timeout(const struct minimize_job *job)
{
    double slowest_ms = 0;
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++) {
        for (size_t j = 0; j < job->original.peels[i].step_count; j++) {
            const struct result *step = &job->original.peels[i].steps[j];
            if (!step->timed_out && step->elapsed_ms > slowest_ms)
                slowest_ms = step->elapsed_ms;
        }
    }
    return within_request(job, TRIAL_SECONDS + TRIAL_SLACK * slowest_ms / 1000);
}

static void on_original(void *context, struct trial *trial, const struct error *error)
{
    struct minimize_job *job = context;
    keep_peels(job, trial);
    trial_clear(trial);
    if (error || job->original.peels[0].end == VERDICT_INVALID) {
        finish(job, MINIMIZE_INVALID, error);
        return;
    }
    job->plan.goal = job->original.peels;
    job->trial_timeout = trial_timeout(job);
    ask_for_outline(job);
}

struct minimize_job *minimize_start(struct engine *engine, const struct request *request,
                                    const struct minimize_options *options, minimize_done_fn *done)
{
    struct minimize_job *job = xcalloc(1, sizeof *job);
    job->plan = (struct trial_plan){
        engine,
        *request,
        {policy_retain(request->policy), options->also ? policy_retain(options->also) : NULL},
        .keep_stdout = options->keep_stdout};
    job->options = *options;
    job->done = done;
    job->started_ms = clock_ms();
    job->failed = json_object();
    snippet_copy(&job->original.snippet, request->snippet);
    snippet_copy(&job->best, request->snippet);
    try_best(job, on_original);
    return job;
}

const char *minimize_end_reason(enum minimize_end end)
{
    static const char *const reasons[] = {
        [MINIMIZE_STOPPED] = "the search was interrupted",
        [MINIMIZE_INVALID] = "it is not valid Python",
        [MINIMIZE_POINTLESS] =
            "nothing refused it and it reached no decoy, so there is nothing to keep",
        [MINIMIZE_UNSTEADY] = "it does not peel the same way each time",
    };
    return reasons[end];
}

void minimized_free(struct minimized *minimized)
{
    snippet_free(&minimized->snippet);
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++)
        peel_free(&minimized->peels[i]);
    outline_free(&minimized->outline);
    *minimized = (struct minimized){0};
}
