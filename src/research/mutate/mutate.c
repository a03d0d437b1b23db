/* Trials run side by side, but are recorded in the order in which they were proposed, and each is
 * proposed just after a fixed earlier one was recorded. So their timing decides nothing. */
#include "research/mutate/mutate.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "model/header.h"
#include "policy/defence.h"
#include "research/mutate/lineage.h"

#define WINDOW 12
/* After this long, a step lets the front end go on. */
#define STEP_MS 3
/* The part of its budget that a snippet gets if each of its peels runs into a ceiling. */
#define SLOW_SHARE 100

struct slot {
    struct mutate_job *owner;
    struct spelling_trial trial;
    bool done;
};

struct mutate_job {
    struct job job;
    struct kept_request kept;
    struct known_routes routes_kept;
    struct known_routes *routes;
    struct techniques shipped;
    const struct techniques *techniques;
    struct rewrites rewrites;
    struct lineage lineage;
    struct mutation *mutation;
    struct slot slots[WINDOW];
    size_t proposed;
    bool waiting; /* for the tool, or for the front end to have had its turn */
    struct tryout original;
    bool has_given_peel; /* of the original, once that was whole, to the mutation */
};

static void clear_slot(struct slot *slot)
{
    spelling_trial_free(&slot->trial);
    *slot = (struct slot){0};
}

static void release(void *context)
{
    struct mutate_job *self = context;
    for (size_t i = 0; i < WINDOW; i++)
        clear_slot(&self->slots[i]);
    lineage_free(&self->lineage);
    known_routes_free(&self->routes_kept);
    request_release(&self->kept);
    if (self->has_given_peel)
        self->original.peel = (struct peel){0};
    tryout_free(&self->original);
    rewrites_free(&self->rewrites);
    techniques_free(&self->shipped);
}

static void finish(struct mutate_job *self, enum mutation_end end)
{
    self->mutation->end = end;
    job_end(&self->job, true);
}

static void advance(struct mutate_job *self);

static void on_trial(void *context, const struct error *error)
{
    struct slot *slot = context;
    struct mutate_job *self = slot->owner;
    slot->done = true;
    if (error) {
        self->job.error = *error;
        job_end(&self->job, false);
    } else {
        slot->trial.match = aim_match(&self->original, self->kept.request.policy,
                                      &slot->trial.tryout, slot->trial.has_route);
        advance(self);
    }
}

/* False if the job has failed. */
static bool start_trial(struct mutate_job *self, struct slot *slot)
{
    char *text = slot->trial.spelling.text;
    struct request request = self->kept.request;
    request.snippet =
        &(struct snippet){.text = text, .len = strlen(text), .input = self->kept.snippet.input};
    slot->owner = self;
    self->proposed++;
    bool by_result = self->mutation->aim == AIM_RESULT || self->mutation->aim == AIM_ANY;
    struct job *trial =
        tryout_start(self->job.engine, &request, by_result ? VALUE_PRINTED : VALUE_UNWANTED,
                     &slot->trial.tryout);
    if (!job_started(trial, &self->job.error)) {
        job_end(&self->job, false);
        return false;
    }
    job_adopt(&self->job, trial, (struct job_listener){.done = on_trial, .context = slot});
    return true;
}

static bool show_progress(struct mutate_job *self)
{
    const struct mutation *mutation = self->mutation;
    char *text = xasprintf("%zu of %zu tried, %zu kept, %zu get past a layer", mutation->tried,
                           mutation->budget, mutation->kept, mutation->variant_count);
    bool going = job_show_progress(&self->job,
                                   (struct job_progress){mutation->tried, mutation->budget, text});
    free(text);
    return going;
}

static void on_waited(void *context)
{
    struct mutate_job *self = context;
    self->waiting = false;
    advance(self);
}

static void wait_for(struct mutate_job *self, struct job *job)
{
    self->waiting = true;
    job_then(&self->job, job, on_waited);
}

static void conclude(struct mutate_job *self)
{
    const struct mutation *mutation = self->mutation;
    finish(self, mutation->aim == AIM_ANY && !mutation->kept ? MUTATION_NO_DECOY
                 : mutation->tried == mutation->budget       ? MUTATION_SPENT
                                                             : MUTATION_EXHAUSTED);
}

/* Fills the window, and records the oldest trial only when nothing more can be proposed. */
static void advance(struct mutate_job *self)
{
    struct mutation *mutation = self->mutation;
    double until_ms = clock_ms() + STEP_MS;
    while (!self->waiting) {
        bool has_room =
            self->proposed < mutation->budget && self->proposed < mutation->tried + WINDOW;
        struct slot *next = &self->slots[self->proposed % WINDOW];
        struct slot *oldest = &self->slots[mutation->tried % WINDOW];
        enum proposal proposal =
            has_room ? lineage_propose(&self->lineage, &next->trial) : PROPOSAL_NONE_LEFT;
        if (proposal == PROPOSAL_MADE && !start_trial(self, next))
            return;
        if (proposal == PROPOSAL_NONE_LEFT) {
            if (mutation->tried == self->proposed) {
                conclude(self);
                return;
            }
            if (!oldest->done)
                break;
            lineage_record(&self->lineage, &oldest->trial, mutation);
            clear_slot(oldest);
        }
        if (proposal == PROPOSAL_MUST_ASK || clock_ms() > until_ms) {
            struct engine *engine = self->job.engine;
            wait_for(self, proposal == PROPOSAL_MUST_ASK ? lineage_ask(&self->lineage, engine)
                                                         : job_pause(engine));
            return;
        }
    }
    show_progress(self);
}

static void on_routes(void *context)
{
    struct mutate_job *self = context;
    if (self->routes->problem)
        strlist_add(&self->mutation->notes, self->routes->problem);
    self->lineage.routes = &self->routes->reach;
    self->job.phase = "respelling";
    advance(self);
}

static void note_limits(struct mutation *mutation)
{
    if (mutation->aim == AIM_STAND_IN)
        strlist_add(&mutation->notes,
                    "the reduced cell cannot show the decoy or switch off a kernel layer, so a "
                    "respelling is kept if it asks the same of the kernel, and none can be seen "
                    "to get past a kernel layer");
    if (mutation->aim == AIM_RESULT)
        strlist_add(&mutation->notes,
                    "the original reaches no decoy, so a respelling is kept if it has the same "
                    "exposure, value or output, or reaches any decoy");
    if (mutation->aim == AIM_ANY)
        strlist_add(&mutation->notes, "the target hides what the original would reach, so a "
                                      "respelling is kept if it reaches any decoy, or gets past "
                                      "and ends with an exposure or a value");
    if (mutation->original.breaches & 1U << BREACH_RESOURCE) {
        mutation->budget = (mutation->budget + SLOW_SHARE - 1) / SLOW_SHARE;
        strlist_add(&mutation->notes, "each peel runs into a ceiling of the cell, which is slow, "
                                      "so it gets a hundredth of the budget");
    }
}

/* A script's filter may block a text before anything has parsed it. */
static void on_checked(void *context)
{
    struct mutate_job *self = context;
    if (self->rewrites.count == 0) {
        finish(self, policy_takes_python(self->kept.request.policy) ? MUTATION_INVALID
                                                                    : MUTATION_NO_EXPRESSION);
        return;
    }
    note_limits(self->mutation);
    self->lineage.agenda.budget = self->mutation->budget;
    lineage_begin(&self->lineage, self->kept.snippet.text, &self->mutation->original);
    if (self->routes->sought)
        on_routes(self);
    else
        job_then(&self->job,
                 known_routes_start(self->job.engine, self->kept.request.policy,
                                    self->mutation->budget, self->routes),
                 on_routes);
}

/* MUTATION_STOPPED if there is none. */
static enum mutation_end obstacle_in(const struct mutate_job *self)
{
    const struct peel *original = &self->mutation->original;
    if (original->end == VERDICT_INVALID)
        return MUTATION_INVALID;
    if (original->chain_length == 0)
        return MUTATION_NOT_BLOCKED;
    if (self->mutation->aim == AIM_NONE)
        return MUTATION_NO_DECOY;
    return self->kept.snippet.len > RESPELL_TEXT_LIMIT ? MUTATION_TOO_LONG : MUTATION_STOPPED;
}

static void on_original(void *context)
{
    struct mutate_job *self = context;
    struct mutation *mutation = self->mutation;
    mutation->original = self->original.peel;
    self->has_given_peel = true;
    mutation->aim = aim_of(&self->original, self->kept.request.policy);
    enum mutation_end obstacle = obstacle_in(self);
    if (obstacle != MUTATION_STOPPED)
        finish(self, obstacle);
    else
        job_then(&self->job,
                 rewrites_start(self->job.engine, self->techniques, self->kept.request.policy,
                                self->kept.snippet.text, &self->rewrites),
                 on_checked);
}

/* Leaves only the code, without the line ends after it. Returns how many lines came before it. */
static int drop_header(struct snippet *snippet)
{
    size_t start = header_input_offset(snippet->text), end = snippet->len;
    int lines = 0;
    for (size_t at = 0; at < start; at++)
        lines += snippet->text[at] == '\n';
    while (end > start && snippet->text[end - 1] == '\n')
        end--;
    snippet->len = end - start;
    memmove(snippet->text, snippet->text + start, snippet->len);
    snippet->text[snippet->len] = '\0';
    return lines;
}

bool mutate_check_language(const struct policy *policy, struct error *error)
{
    return policy_takes_python(policy) || policy_expression(policy) ||
           FAIL(error,
                "only Python can be respelled, and the target %s takes text and has no "
                "\"expression\"",
                policy->rules.origin.label);
}

struct job *mutate_start(struct engine *engine, const struct request *request,
                         struct mutate_options options, struct mutation *mutation)
{
    struct mutate_job *self = job_new(engine, sizeof *self, release);
    const struct defence *defence = defence_of(request->policy);
    request_keep(&self->kept, request);
    *mutation =
        (struct mutation){.lines_skipped = drop_header(&self->kept.snippet),
                          .seed = options.seed,
                          .budget = options.budget ? options.budget : MUTATE_DEFAULT_BUDGET};
    self->job.phase = "peeling";
    self->mutation = mutation;
    self->routes = options.routes ? options.routes : &self->routes_kept;
    self->lineage.agenda = (struct agenda){.rewrites = &self->rewrites,
                                           .random = options.seed,
                                           .refusals_are_silent = defence->refuses_silently,
                                           .may_read_one_line = defence->reads_stdin};
    self->lineage.follows_objects = defence->has_known_rules &&
                                    request->policy->rules.ast.follow_bindings &&
                                    request->policy->rules.ast.match_patterns;
    struct request *kept = &self->kept.request;
    kept->mode = MODE_RUN;
    kept->settings.trace = false;
    enum value_wanted wanted = defence->has_known_rules ? VALUE_UNWANTED : VALUE_AS_IT_IS;
    self->techniques = options.techniques ? options.techniques : &self->shipped;
    bool ok = mutate_check_language(request->policy, &self->job.error) &&
              (options.techniques || techniques_load(&self->shipped, NULL, &self->job.error));
    job_then(&self->job, ok ? tryout_start(engine, kept, wanted, &self->original) : NULL,
             on_original);
    return &self->job;
}
