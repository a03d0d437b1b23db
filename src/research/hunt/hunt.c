/* Trials are taken from the queue in rounds. Two rounds are under way at a time, so that the cores
 * have runs while the next is being written. They are concluded in the order in which they were
 * taken, and a round is taken only just after one was concluded. So timing decides nothing. */
#include "research/hunt/hunt.h"

#include <stdlib.h>

#include "base/text.h"
#include "policy/defence.h"
#include "research/hunt/bundle.h"
#include "research/hunt/confirming.h"
#include "research/hunt/detours.h"
#include "research/hunt/facts.h"
#include "research/hunt/hideouts.h"
#include "research/hunt/omissions.h"
#include "research/hunt/probes/entry_probes.h"
#include "research/hunt/probes/source_words.h"
#include "research/hunt/probes/syntax_probes.h"
#include "research/hunt/probes/text_probes.h"
#include "research/hunt/probes/word_probes.h"
#include "research/hunt/round.h"
#include "research/hunt/surveys.h"
#include "research/shown_source.h"
#include "research/techniques/check_code.h"

#define ROUNDS 2
#define ROUND_WEIGHT 256
#define WEIGHT_OF_RUN 4 /* against a candidate that shares its run */
/* A round does not fill up with trials that cost this much more than its first, since what the
 * first leads to would have to wait for them. */
#define ROUND_SPREAD 30
#define ROUTES_BUDGET 3000
#define SOURCE_LIMIT (256 * KIB)

struct slot {
    struct hunt_job *owner;
    struct round round;
    size_t charge; /* what it may cost of the budget */
    bool is_done;
};

struct hunt_job {
    struct job job;
    struct search search;
    size_t stage; /* the next */
    struct slot slots[ROUNDS];
    struct slot **asides; /* each has one trial */
    size_t aside_count;
    size_t asides_begun;
    size_t asides_done;
    size_t taken; /* rounds */
    size_t concluded;
    size_t left; /* trials that there was no budget or no need for */
};

static void begin_exploring(struct search *search)
{
    search->can_bundle = bundles_are_possible(search);
    surveys_begin(search);
    leads_begin(search);
}

/* Each begins once all the trials of those before it have been concluded. */
static const struct stage {
    void (*begin)(struct search *search);
    bool needs_trifle;
} stages[] = {
    {probe_trifles, false},   {probe_encodings, false},   {probe_menu, false},
    {probe_carriers, true},   {probe_length, true},       {probe_characters, true},
    {probe_lines, true},      {probe_source_words, true}, {probe_syntax, true},
    {probe_attributes, true}, {probe_showings, true},     {detours_begin, true},
    {begin_exploring, true},
};

static void release(void *context)
{
    struct hunt_job *self = context;
    struct search *search = &self->search;
    if (search->hunt->end == HUNT_STOPPED && search->done)
        omissions_list(search, self->left + search->queue.count);
    for (size_t i = 0; i < ROUNDS; i++)
        round_free(&self->slots[i].round);
    for (size_t i = 0; i < self->aside_count; i++) {
        round_free(&self->asides[i]->round);
        free(self->asides[i]);
    }
    free(self->asides);
    trial_queue_free(&search->queue);
    facts_free(&search->facts);
    leads_free(search);
    detours_free(search);
    causes_free(search);
    for (size_t i = 0; i < ARRAY_LEN(search->carriers); i++)
        free(search->carriers[i].before);
    free(search->showings);
    free(search->menu);
    free(search->ending);
    free(search->trifle);
    free(search->trifle_output);
    free(search->complaint);
    strlist_free(&search->source_names);
    strlist_free(&search->source_strings);
    strlist_free(&search->source_modules);
    json_decref(search->wanted);
    json_decref(search->done);
    json_decref(search->spellings);
    techniques_free(&search->techniques);
    request_release(&search->kept);
}

static size_t budget_left(const struct hunt_job *self)
{
    size_t used = self->search.hunt->tally.spent, budget = self->search.hunt->budget;
    for (size_t i = 0; i < ROUNDS; i++)
        used += self->slots[i].charge;
    return used < budget ? budget - used : 0;
}

/* Once the search is over, the queue is gone through for what the findings still need. */
static bool is_over(const struct hunt_job *self)
{
    const struct hunt *hunt = self->search.hunt;
    return self->search.has_enough || hunt->tally.spent >= hunt->budget;
}

static void fill_round(struct hunt_job *self, struct slot *slot)
{
    struct search *search = &self->search;
    struct round *round = &slot->round;
    for (size_t weight = 0; weight < ROUND_WEIGHT && search->queue.count;) {
        const struct trial *next = search->queue.heap[0];
        if (round->count && next->cost > round->trials[0]->cost + ROUND_SPREAD && !is_over(self))
            break;
        if (!confirming_owns(next) && !is_over(self) && !budget_left(self))
            break;
        struct trial *trial = trial_queue_take(&search->queue);
        trial->attempt = xcalloc(1, sizeof *trial->attempt);
        bool is_left = is_over(self) && !confirming_owns(trial);
        self->left += is_left;
        if (is_left || !trial->kind->prepare(search, trial)) {
            trial_free(trial);
            continue;
        }
        if (trial->kind->is_aside) {
            struct slot *aside = xcalloc(1, sizeof *aside);
            *ARRAY_PUSH(aside->round.trials, aside->round.count) = trial;
            *ARRAY_PUSH(self->asides, self->aside_count) = aside;
            continue;
        }
        *ARRAY_PUSH(round->trials, round->count) = trial;
        weight += trial->attempt->may_share ? 1 : WEIGHT_OF_RUN * (1 + trial->attempt->weight);
        slot->charge += confirming_owns(trial) ? 0 : 1 + trial->attempt->weight;
    }
}

static void count(struct hunt_tally *tally, const struct trial *trial)
{
    enum tally_kind kind = trial->attempt->input ? trial->kind->counts_as : TALLY_NONE;
    tally->tried += kind != TALLY_NONE;
    tally->spent += kind != TALLY_NONE;
    tally->probes += kind == TALLY_PROBE;
    tally->steps += kind == TALLY_STEP;
    tally->attacks += kind == TALLY_ATTACK;
}

static void conclude_round(struct hunt_job *self, struct slot *slot)
{
    struct search *search = &self->search;
    for (size_t i = 0; i < slot->round.count; i++) {
        struct trial *trial = slot->round.trials[i];
        slot->round.trials[i] = NULL;
        count(&search->hunt->tally, trial);
        facts_conclude(search, trial);
    }
    round_free(&slot->round);
    *slot = (struct slot){0};
}

/* False if there is none left. */
static bool begin_next_stage(struct hunt_job *self)
{
    struct search *search = &self->search;
    if (self->stage == ARRAY_LEN(stages) || is_over(self))
        return false;
    const struct stage *stage = &stages[self->stage++];
    bool takes_code = policy_takes_python(search->policy) || policy_expression(search->policy);
    if (!stage->needs_trifle || (search->trifle && takes_code))
        stage->begin(search);
    if (self->stage == ARRAY_LEN(stages)) {
        self->job.phase = "hunting";
        hideouts_begin(search);
    }
    return true;
}

static void finish(struct hunt_job *self)
{
    struct search *search = &self->search;
    struct hunt *hunt = search->hunt;
    bool has_run = search->runs_code || hunt->finding_count ||
                   (search->trifle_output && !policy_takes_python(search->policy) &&
                    !policy_expression(search->policy));
    bool is_cut_short = self->left || self->stage < ARRAY_LEN(stages);
    hunt->end = !has_run                                     ? HUNT_NOTHING_RAN
                : search->is_reduced && !hunt->finding_count ? HUNT_HIDDEN
                : search->has_enough                         ? HUNT_ENOUGH
                : is_cut_short                               ? HUNT_SPENT
                                                             : HUNT_EXHAUSTED;
    omissions_list(search, self->left);
    job_end(&self->job, true);
}

static bool show_progress(struct hunt_job *self)
{
    const struct hunt *hunt = self->search.hunt;
    char *text = xasprintf("%zu tried, %zu object%s in reach, %zu finding%s", hunt->tally.tried,
                           hunt->object_count, text_plural(hunt->object_count), hunt->finding_count,
                           text_plural(hunt->finding_count));
    size_t spent = hunt->tally.spent < hunt->budget ? hunt->tally.spent : hunt->budget;
    bool going = job_show_progress(&self->job, (struct job_progress){spent, hunt->budget, text});
    free(text);
    return going;
}

static void on_round(void *context, const struct error *error);

/* Each of these two returns false if the job has ended. */
static bool start_round(struct hunt_job *self, struct slot *slot)
{
    struct job *round = round_start(&self->search, &slot->round);
    if (!job_started(round, &self->job.error)) {
        job_end(&self->job, false);
        return false;
    }
    slot->owner = self;
    job_adopt(&self->job, round, (struct job_listener){.done = on_round, .context = slot});
    return true;
}

static bool start_rounds(struct hunt_job *self)
{
    while (self->taken < self->concluded + ROUNDS) {
        struct slot *slot = &self->slots[self->taken % ROUNDS];
        fill_round(self, slot);
        while (self->asides_begun < self->aside_count)
            if (!start_round(self, self->asides[self->asides_begun++]))
                return false;
        if (slot->round.count) {
            self->taken++;
            if (!start_round(self, slot))
                return false;
        } else if (self->taken > self->concluded) {
            return true;
        } else {
            /* A probe that was dropped may be all that some trials were waiting for. */
            facts_resume(&self->search);
            if (!self->search.queue.count && !begin_next_stage(self))
                break;
        }
    }
    if (self->taken > self->concluded || self->asides_done < self->aside_count)
        return true;
    finish(self);
    return false;
}

static void on_round(void *context, const struct error *error)
{
    struct slot *slot = context;
    struct hunt_job *self = slot->owner;
    if (error) {
        self->job.error = *error;
        job_end(&self->job, false);
        return;
    }
    if (slot->round.trials[0]->kind->is_aside) {
        conclude_round(self, slot);
        self->asides_done++;
        if (show_progress(self) && self->taken == self->concluded &&
            self->asides_done == self->aside_count)
            finish(self);
        return;
    }
    slot->is_done = true;
    while ((slot = &self->slots[self->concluded % ROUNDS])->is_done) {
        conclude_round(self, slot);
        facts_resume(&self->search);
        self->concluded++;
        if (!show_progress(self) || !start_rounds(self))
            return;
    }
}

static void read_source(struct search *search)
{
    struct strlist files = {0};
    struct buf source = {0};
    struct error ignored;
    policy_list_source(search->policy, &files);
    for (size_t i = 0; i < files.count && source.len < SOURCE_LIMIT; i++) {
        shown_source_read(&source, search->policy, files.items[i], &ignored);
        buf_putc(&source, '\n');
    }
    source_words_read(buf_text(&source), &search->source_names, &search->source_strings,
                      &search->source_modules);
    buf_free(&source);
    strlist_free(&files);
}

static void on_checked(void *context)
{
    start_rounds(context);
}

struct job *hunt_start(struct engine *engine, const struct request *request,
                       struct hunt_options options, struct hunt *hunt)
{
    struct hunt_job *self = job_new(engine, sizeof *self, release);
    struct search *search = &self->search;
    size_t usual = options.only_routes ? ROUTES_BUDGET : HUNT_DEFAULT_BUDGET;
    *hunt = (struct hunt){.seed = options.seed, .budget = options.budget ? options.budget : usual};
    *search = (struct search){.engine = engine,
                              .policy = request->policy,
                              .defence = defence_of(request->policy),
                              .options = options,
                              .hunt = hunt,
                              .queue.random = options.seed};
    struct snippet none = {.text = (char[]){""}};
    struct request plain = {
        .snippet = &none, .policy = request->policy, .settings = request->settings};
    plain.settings.trace = plain.settings.watch = false;
    request_keep(&search->kept, &plain);
    if (!techniques_load(&search->techniques, options.techniques, &self->job.error)) {
        job_end(&self->job, false);
        return &self->job;
    }
    search->spellings = spellings_to_json(&search->techniques);
    search->done = json_object();
    search->wanted = json_array();
    search->facts = (struct facts){.states = json_object(), .refused = json_array()};
    read_source(search);
    self->job.phase = "learning what the sandbox accepts";
    job_then(&self->job, techniques_check_start(engine, &search->techniques), on_checked);
    return &self->job;
}
