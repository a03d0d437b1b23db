/* The tool `edits` proposes edits, pass by pass, and they are tried a batch at a time. The first of
 * a batch that holds is kept and those after it are tried again, so the outcome does not depend on
 * the number of jobs. After a pass that changed anything, the coarsest pass starts again. */
#include "research/minimize/minimize.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "engine/tool.h"
#include "model/header.h"
#include "policy/defence.h"
#include "research/judge/judge.h"
#include "research/minimize/candidate.h"
#include "research/minimize/edit.h"

#define BATCH_LIMIT 8
/* An edit may leave an endless loop, so a candidate gets little more time than the original took.
 */
#define CANDIDATE_SECONDS 0.5
#define CANDIDATE_SLACK 4
/* A busy host can take that time from a good edit. Those that ran out of it and are still on offer
 * at the end get one more try, this many times as long. */
#define PATIENCE 8

struct minimize_job {
    struct job job;
    struct candidate_plan plan;
    struct minimized *best;
    struct snippet original;
    char *kept_word;
    double started_ms;
    double timeout; /* for a candidate */
    bool any_cut_short;
    bool patient;
    enum minimize_end end; /* once that is known */

    struct snippet base; /* the best when the pass began */
    struct tool_answer answer;
    int pass;
    struct edits edits;
    struct edit made; /* those of them that held */
    size_t cursor;
    json_t *failed; /* the hashes of texts, as keys: false where time ran out, else true */

    struct candidate batch[BATCH_LIMIT];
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

static void measure(const struct minimize_job *self)
{
    self->best->progress =
        (struct minimize_progress){.runs = self->plan.runs,
                                   .original_bytes = self->original.len,
                                   .original_lines = count_lines(&self->original),
                                   .bytes = self->best->snippet.len,
                                   .lines = count_lines(&self->best->snippet),
                                   .elapsed_ms = clock_ms() - self->started_ms};
}

static void clear_batch(struct minimize_job *self)
{
    for (size_t i = 0; i < BATCH_LIMIT; i++)
        candidate_free(&self->batch[i]);
    self->batch_size = self->running = 0;
}

static void release(void *context)
{
    struct minimize_job *self = context;
    measure(self);
    clear_batch(self);
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++)
        policy_release(self->plan.policies[i]);
    snippet_free(&self->original);
    free(self->kept_word);
    snippet_free(&self->base);
    tool_answer_free(&self->answer);
    edits_free(&self->edits);
    edit_free(&self->made);
    json_decref(self->failed);
}

static void set_text(struct snippet *to, const struct snippet *from)
{
    snippet_free(to);
    snippet_copy(to, from);
}

/* If any of its defences takes text, the snippet is not parsed. */
static bool is_text(const struct minimize_job *self)
{
    for (size_t i = 0; i < MINIMIZE_POLICIES && self->plan.policies[i]; i++)
        if (!policy_takes_python(self->plan.policies[i]))
            return true;
    return false;
}

static void on_vector(void *context)
{
    struct minimize_job *self = context;
    vector_read(&self->best->vector, self->answer.json);
    self->best->end = self->end;
    job_end(&self->job, true);
}

/* With the best text if the search is complete, and otherwise the original. */
static void finish(struct minimize_job *self, enum minimize_end end)
{
    if (end != MINIMIZE_COMPLETE)
        set_text(&self->best->snippet, &self->original);
    self->end = end;
    job_then(&self->job,
             tool_start(self->job.engine, "vector", &self->best->snippet,
                        json_pack("{sb}", "as_text", is_text(self)), &self->answer),
             on_vector);
}

/* With the request's own time limit. */
static void try_best(struct minimize_job *self, job_step_fn *next)
{
    self->plan.settings.once = false;
    job_then(&self->job,
             candidate_start(self->job.engine, &self->plan, &self->best->snippet,
                             self->plan.settings.timeout, self->batch),
             next);
}

static void keep_peels_of_best(struct minimize_job *self)
{
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++) {
        peel_free(&self->best->peels[i]);
        self->best->peels[i] = self->batch->peels[i];
        self->batch->peels[i] = (struct peel){0};
    }
    clear_batch(self);
}

static void on_confirmed(void *context)
{
    struct minimize_job *self = context;
    bool held = self->batch->held;
    if (held)
        keep_peels_of_best(self);
    finish(self, held ? MINIMIZE_COMPLETE : MINIMIZE_UNSTEADY);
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

static bool has_failed(const struct minimize_job *self, const char *text)
{
    const json_t *for_good = json_object_get(self->failed, hash_of(text).digits);
    return self->patient ? json_is_true(for_good) : for_good != NULL;
}

static double within_request(const struct minimize_job *self, double seconds)
{
    return settings_resolve(self->plan.settings, seconds).timeout;
}

static job_step_fn on_candidate, on_edits;

static struct job *start_page(struct minimize_job *self)
{
    return tool_start(
        self->job.engine, "edits", &self->base,
        json_pack("{sI sb}", "skip", (json_int_t)self->edits.count, "as_text", is_text(self)),
        &self->answer);
}

static void forget_edits(struct minimize_job *self)
{
    set_text(&self->base, &self->best->snippet);
    edits_free(&self->edits);
    edit_free(&self->made);
    self->edits = (struct edits){.text = self->base.text, .len = self->base.len};
    self->cursor = 0;
}

static void start_again(struct minimize_job *self)
{
    forget_edits(self);
    job_then(&self->job, start_page(self), on_edits);
}

static bool pass_goes_on(const struct minimize_job *self)
{
    return self->cursor < self->edits.count && self->edits.items[self->cursor].pass == self->pass;
}

/* A header that says how to read the body is part of the snippet. */
static bool keeps_needed_header(const struct minimize_job *self, const char *text)
{
    const char *original = self->original.text;
    return !self->original.escaped || strncmp(text, original, header_body_offset(original)) == 0;
}

static void fill_batch(struct minimize_job *self)
{
    size_t most = engine_jobs(self->job.engine);
    for (; pass_goes_on(self) && self->batch_size < most && self->batch_size < BATCH_LIMIT;
         self->cursor++) {
        const struct edit *edit = &self->edits.items[self->cursor];
        char *text = edit->count ? edit_apply(&self->edits, &self->made, edit) : NULL;
        struct snippet snippet = {0};
        /* As it would be read again, since its header may say that it spells bytes out. */
        bool is_read = text && snippet_from_text(&snippet, text, strlen(text), IGNORE_ERROR);
        snippet.input = json_incref(self->original.input);
        if (is_read && !snippet.problem && keeps_needed_header(self, text) &&
            strstr(text, self->kept_word) && snippet.len < self->best->snippet.len &&
            !has_failed(self, text)) {
            self->batch_edits[self->batch_size] = self->cursor;
            job_then(&self->job,
                     candidate_start(self->job.engine, &self->plan, &snippet, self->timeout,
                                     &self->batch[self->batch_size++]),
                     on_candidate);
        }
        snippet_free(&snippet);
        free(text);
    }
    self->running = self->batch_size;
}

static void start_again_patiently(struct minimize_job *self)
{
    self->patient = true;
    self->timeout = within_request(self, PATIENCE * self->timeout);
    start_again(self);
}

static void advance(struct minimize_job *self)
{
    fill_batch(self);
    while (self->batch_size == 0 && self->made.count == 0 && self->cursor < self->edits.count) {
        self->pass = self->edits.items[self->cursor].pass;
        fill_batch(self);
    }
    if (self->batch_size > 0)
        return;
    if (self->cursor == self->edits.count && self->edits.more)
        job_then(&self->job, start_page(self), on_edits);
    else if (self->made.count > 0)
        start_again(self);
    else if (self->any_cut_short && !self->patient)
        start_again_patiently(self);
    else if (self->best->snippet.len == self->original.len)
        finish(self, MINIMIZE_COMPLETE);
    else
        try_best(self, on_confirmed);
}

static void on_candidate(void *context)
{
    struct minimize_job *self = context;
    if (--self->running > 0)
        return;
    bool found = false;
    for (size_t i = 0; i < self->batch_size; i++) {
        const struct candidate *candidate = &self->batch[i];
        self->any_cut_short |= candidate->cut_short;
        if (!candidate->held) {
            json_object_set_new(self->failed, hash_of(candidate->snippet.text).digits,
                                json_boolean(self->patient || !candidate->cut_short));
        } else if (!found) {
            found = true;
            set_text(&self->best->snippet, &candidate->snippet);
            edit_merge(&self->made, &self->edits.items[self->batch_edits[i]]);
            self->cursor = self->batch_edits[i] + 1;
        }
    }
    clear_batch(self);
    measure(self);
    struct buf text = {0};
    minimize_describe(&text, &self->best->progress);
    if (job_show_progress(&self->job, (struct job_progress){.text = text.data}))
        advance(self);
    buf_free(&text);
}

static bool is_pointless(const struct minimize_job *self)
{
    for (size_t i = 0; i < MINIMIZE_POLICIES && self->plan.policies[i]; i++) {
        const struct peel *peel = &self->best->peels[i];
        if (peel->chain_length || (peel->end != VERDICT_ALLOWED && peel->end != VERDICT_INVALID) ||
            result_missing_aim(peel_last(peel)) || peel_exposing_step(peel) ||
            (self->plan.keep_stdout && peel_last(peel)->out.len))
            return false;
    }
    return true;
}

static void on_edits(void *context)
{
    struct minimize_job *self = context;
    if (edits_add_page(&self->edits, self->answer.json, &self->job.error))
        advance(self);
    else
        job_end(&self->job, false);
}

static double candidate_timeout(const struct minimize_job *self)
{
    double slowest_ms = 0;
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++) {
        for (size_t j = 0; j < self->best->peels[i].step_count; j++) {
            const struct result *step = &self->best->peels[i].steps[j];
            if (!step->timed_out && step->elapsed_ms > slowest_ms)
                slowest_ms = step->elapsed_ms;
        }
    }
    return within_request(self, CANDIDATE_SECONDS + CANDIDATE_SLACK * slowest_ms / 1000);
}

static void on_original(void *context)
{
    struct minimize_job *self = context;
    if (--self->running > 0)
        return;
    keep_peels_of_best(self);
    bool needs_twins = false;
    bool is_valid = false; /* to any of them: a script may read what is not Python */
    for (size_t i = 0; i < MINIMIZE_POLICIES && self->plan.policies[i]; i++) {
        for (size_t k = 0; k < self->best->peels[i].step_count; k++)
            needs_twins |= self->best->peels[i].steps[k].leak_by_comparison;
        is_valid |= self->best->peels[i].end != VERDICT_INVALID;
    }
    if (self->original.problem &&
        (is_text(self) || defence_of(self->plan.policies[0])->reads_stdin)) {
        job_end(&self->job, FAIL(&self->job.error,
                                 "only text can be minimized or reported, and this is not (%s): "
                                 "write a pickle in protocol 0, or use gauntlet peel",
                                 self->original.problem));
        return;
    }
    if (!is_valid || self->original.problem) {
        finish(self, MINIMIZE_INVALID);
        return;
    }
    self->job.phase = "minimizing";
    self->plan.goal = self->best->peels;
    /* A secret that is in the output as it is needs no second run to be seen. */
    self->plan.settings.once = !needs_twins;
    self->timeout = candidate_timeout(self);
    if (is_pointless(self))
        finish(self, MINIMIZE_POINTLESS);
    else
        on_edits(self);
}

struct job *minimize_start(struct engine *engine, const struct request *request,
                           struct minimize_options options, struct minimized *minimized)
{
    struct minimize_job *self = job_new(engine, sizeof *self, release);
    *minimized = (struct minimized){.end = MINIMIZE_STOPPED};
    self->job.phase = "peeling";
    self->best = minimized;
    self->plan = (struct candidate_plan){.settings = request->settings,
                                         .policies = {policy_retain(request->policy)},
                                         .keep_stdout = options.keep_stdout};
    for (size_t i = 0; i < options.also_count; i++)
        self->plan.policies[i + 1] = policy_retain(options.also[i]);
    self->plan.settings.watch = self->plan.settings.compare = !options.is_escape;
    self->started_ms = clock_ms();
    self->failed = json_object();
    self->kept_word = xstrdup(options.keep_word ? options.keep_word : "");
    self->plan.settings.long_output |= options.keep_stdout;
    snippet_copy(&self->original, request->snippet);
    snippet_copy(&minimized->snippet, request->snippet);
    forget_edits(self);
    /* Side by side, so that nobody waits for the tools' fork server to start. */
    self->running = 2;
    try_best(self, on_original);
    job_then(&self->job, start_page(self), on_original);
    return &self->job;
}

void minimize_describe(struct buf *out, const struct minimize_progress *progress)
{
    buf_printf(out, "%zu line%s to %zu (%zu bytes to %zu), %zu run%s, %.1f s",
               progress->original_lines, text_plural(progress->original_lines), progress->lines,
               progress->original_bytes, progress->bytes, progress->runs,
               text_plural(progress->runs), progress->elapsed_ms / 1000);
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
    vector_free(&minimized->vector);
    *minimized = (struct minimized){0};
}
