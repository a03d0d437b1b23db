#include "research/hunt/round.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "engine/tool.h"
#include "policy/defence.h"
#include "research/hunt/bundle.h"
#include "research/hunt/hideouts.h"

/* For a run that waits or loops, unless the user gave a limit. No attack here needs long. */
#define RUN_SECONDS 3
#define TEXT_LIMIT (16 * KIB)

struct shared_run {
    struct round_job *owner;
    struct bundle bundle;
};

struct round_job {
    struct job job;
    struct search *search;
    struct round *round;
    struct tool_answer written;
    struct shared_run *shared; /* as many as there are trials, at most */
    size_t shared_count;
    size_t running;
};

static void release(void *context)
{
    struct round_job *self = context;
    tool_answer_free(&self->written);
    for (size_t i = 0; i < self->shared_count; i++)
        attempt_free(&self->shared[i].bundle.whole);
    free(self->shared);
}

static char *input_of(const struct search *search, const struct hunt_attempt *attempt)
{
    char *code = attempt->is_whole ? xstrdup(attempt->text)
                                   : policy_wrap_expression(search->policy, attempt->text);
    if (search->encoding && !attempt->is_whole) {
        char *encoded = hideout_fill(search, search->encoding, code, NULL);
        free(code);
        code = encoded;
    }
    struct buf input = {0};
    if (search->menu && !attempt->is_whole)
        buf_puts(&input, search->menu);
    buf_puts(&input, code);
    if (!attempt->is_whole && (search->ending || attempt->then))
        buf_puts(&input, search->ending ? search->ending : "\n");
    if (attempt->then)
        buf_printf(&input, "%s%s\n", attempt->is_whole ? "\n" : "", attempt->then);
    free(code);
    return buf_take(&input);
}

static struct job *run(struct round_job *self, struct hunt_attempt *attempt)
{
    struct snippet snippet = {0};
    attempt->input = input_of(self->search, attempt);
    if (!snippet_from_text(&snippet, attempt->input, strlen(attempt->input), &self->job.error))
        return NULL;
    struct request request = self->search->kept.request;
    request.snippet = &snippet;
    request.mode = attempt->question ? MODE_EXPLORE : MODE_RUN;
    request.question = attempt->question;
    request.settings.once = true;
    request.settings.seed = 1;
    /* One fork server for all, instead of one for each choice of packages. */
    request.settings.preload = ~0U;
    if (request.settings.timeout == 0 && !attempt->weight)
        request.settings.timeout = RUN_SECONDS;
    struct job *job = job_run(self->job.engine, &request, &attempt->result);
    snippet_free(&snippet);
    return job;
}

static void read_answer(struct hunt_attempt *attempt)
{
    if (attempt->question && attempt->result.answer)
        attempt->answer = json_loads(attempt->result.answer, 0, NULL);
}

static void on_ended(void *context, const struct error *error)
{
    struct round_job *self = context;
    if (error) {
        self->job.error = *error;
        job_end(&self->job, false);
    } else if (--self->running == 0) {
        for (size_t i = 0; i < self->round->count; i++)
            read_answer(self->round->trials[i]->attempt);
        job_end(&self->job, true);
    }
}

/* False if the round has ended, with the job's error. */
static bool await(struct round_job *self, struct job *job, struct job_listener listener)
{
    if (!job || !job_started(job, &self->job.error)) {
        job_end(&self->job, false);
        return false;
    }
    self->running++;
    job_adopt(&self->job, job, listener);
    return true;
}

static bool await_alone(struct round_job *self, struct job *job)
{
    return await(self, job, (struct job_listener){.done = on_ended, .context = self});
}

static void on_bundle(void *context, const struct error *error)
{
    struct shared_run *shared = context;
    struct round_job *self = shared->owner;
    struct bundle *bundle = &shared->bundle;
    read_answer(&bundle->whole);
    for (size_t i = 0; !error && i < bundle->count; i++) {
        if (bundle_settles(bundle, i))
            bundle->members[i]->input = input_of(self->search, bundle->members[i]);
        else if (!await_alone(self, run(self, bundle->members[i])))
            return;
    }
    on_ended(self, error);
}

static void share(struct round_job *self, struct hunt_attempt *attempt)
{
    struct shared_run *shared = self->shared, *end = shared + self->shared_count;
    while (shared < end && (shared->bundle.count == BUNDLE_SIZE ||
                            !shared->bundle.members[0]->question != !attempt->question))
        shared++;
    self->shared_count += shared == end;
    shared->owner = self;
    shared->bundle.members[shared->bundle.count++] = attempt;
}

static bool run_bundle(struct round_job *self, struct shared_run *shared)
{
    if (shared->bundle.count == 1)
        return await_alone(self, run(self, shared->bundle.members[0]));
    bundle_write(self->search, &shared->bundle);
    return await(self, run(self, &shared->bundle.whole),
                 (struct job_listener){.done = on_bundle, .context = shared});
}

static void run_all(struct round_job *self)
{
    /* Until the pause at the end is over, no other job can end the round from within this. */
    self->running = 1;
    self->shared = xcalloc(self->round->count, sizeof *self->shared);
    for (size_t i = 0; i < self->round->count; i++) {
        struct trial *trial = self->round->trials[i];
        struct hunt_attempt *attempt = trial->attempt;
        if (attempt->text && attempt->may_share)
            share(self, attempt);
        else if ((attempt->text || trial->kind->start) &&
                 !await_alone(self, attempt->text ? run(self, attempt)
                                                  : trial->kind->start(self->search, trial)))
            return;
    }
    for (size_t i = 0; i < self->shared_count; i++)
        if (!run_bundle(self, &self->shared[i]))
            return;
    job_adopt(&self->job, job_pause(self->job.engine),
              (struct job_listener){.done = on_ended, .context = self});
}

static void take_text(struct hunt_attempt *attempt, const json_t *row)
{
    const json_t *text = json_array_get(row, 0);
    if (json_is_string(text) && json_string_length(text) <= TEXT_LIMIT) {
        attempt->text = xstrdup(json_string_value(text));
        json_add_strings(&attempt->relies_on, json_array_get(row, 1));
    } else {
        const char *reason = json_string_value(row);
        attempt->writing = reason && strcmp(reason, "refused") == 0 ? UNWRITABLE : TOO_LONG;
    }
}

static void on_written(void *context)
{
    struct round_job *self = context;
    if (!json_is_array(self->written.json)) {
        job_end(&self->job, FAIL(&self->job.error, "the cell did not write the candidates"));
        return;
    }
    for (size_t i = 0, taken = 0; i < self->round->count; i++)
        if (self->round->trials[i]->attempt->parts)
            take_text(self->round->trials[i]->attempt, json_array_get(self->written.json, taken++));
    run_all(self);
}

struct job *round_start(struct search *search, struct round *round)
{
    struct round_job *self = job_new(search->engine, sizeof *self, release);
    self->search = search;
    self->round = round;
    json_t *programs = json_array();
    for (size_t i = 0; i < round->count; i++)
        if (round->trials[i]->attempt->parts)
            json_array_append(programs, round->trials[i]->attempt->parts);
    if (json_array_size(programs) == 0) {
        run_all(self);
    } else {
        const struct accepts *accepts = &search->hunt->accepts;
        json_t *request = json_pack("{sO sI sI sO sO}", "refused", search->facts.refused, "longest",
                                    (json_int_t)accepts->longest_input, "longest_line",
                                    (json_int_t)accepts->longest_line, "spellings",
                                    search->spellings, "programs", programs);
        struct snippet snippet = {.text = json_dumps(request, JSON_COMPACT)};
        snippet.len = strlen(snippet.text);
        job_then(&self->job, tool_start(search->engine, "spell", &snippet, NULL, &self->written),
                 on_written);
        snippet_free(&snippet);
        json_decref(request);
    }
    json_decref(programs);
    return &self->job;
}

void round_free(struct round *round)
{
    for (size_t i = 0; i < round->count; i++)
        if (round->trials[i])
            trial_free(round->trials[i]);
    free(round->trials);
    *round = (struct round){0};
}
