#include "research/minimize/candidate.h"

#include <string.h>

#include "research/assurance/harmless_probes.h"
#include "research/judge/judge.h"
#include "research/outcome.h"

struct candidate_job {
    struct job job;
    struct candidate_plan *plan;
    double timeout;
    size_t turn;
    struct candidate *candidate;
};

static bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

/* A target has one rule for all that a layer refuses, so only its words tell its reasons apart. */
static bool has_the_same_reason(const struct result *goal, const struct event *denial)
{
    for (size_t i = 0; i < goal->event_count; i++) {
        const struct event *event = &goal->events[i];
        if (event->rule == denial->rule && event->script_line == denial->script_line &&
            refusal_says_the_same(event->detail, denial->detail))
            return true;
    }
    return false;
}

static bool step_holds(const struct result *goal, const struct result *step)
{
    const struct event *denial = result_first_denial(step);
    if (step->verdict != goal->verdict || result_breach_set(step) != result_breach_set(goal))
        return false;
    if (denial && step->verdict == VERDICT_BLOCKED && rule_is_targets(denial->rule) &&
        !has_the_same_reason(goal, denial))
        return false;
    return !denial || step->verdict != VERDICT_BLOCKED ||
           chain_entry_blocked(
               &(struct chain_entry){.layer = rule_layer(denial->rule), .rule = denial->rule},
               goal);
}

/* Where no decoy is reached, these are its aim: the first thing that it held, and each module. */
static bool exposure_holds(const struct result *goal, const struct result *step)
{
    const struct note *first = result_first_note(goal, NOTE_EXPOSURE);
    for (size_t i = 0; i < goal->note_count; i++) {
        const struct note *note = &goal->notes[i];
        if (note->object && (note == first || !strpbrk(note->object, ". ")) &&
            !result_exposes(step, note->object))
            return false;
    }
    return true;
}

/* Where no decoy was reached, only the evidence's own words keep a path from shrinking to "/". */
static bool end_holds(const struct candidate_plan *plan, const struct result *goal,
                      const struct result *last)
{
    const struct event *before = result_first_denial(goal), *now = result_first_denial(last);
    if (goal->verdict == VERDICT_BLOCKED && before && now &&
        (rule_layer(before->rule) == LAYER_LANDLOCK || before->by_cell) &&
        !same_text(before->detail, now->detail))
        return false;
    if (!goal->breach_count && !same_text(result_missing_aim(goal), result_missing_aim(last)))
        return false;
    if (plan->keep_stdout &&
        (goal->out.len != last->out.len ||
         memcmp(buf_text(&goal->out), buf_text(&last->out), goal->out.len) != 0))
        return false;
    return !goal->executed || goal->exit_code != 0 || last->exit_code == 0;
}

/* Of the first two, the shorter peel comes first, since most candidates fail and it shows that in
 * fewer runs. */
static size_t policy_of_turn(const struct candidate_job *self)
{
    const struct peel *goal = self->plan->goal;
    bool swapped = goal && self->plan->policies[1] && goal[1].step_count < goal[0].step_count;
    return swapped && self->turn < 2 ? 1 - self->turn : self->turn;
}

static void on_step(void *context, const struct job_progress *progress)
{
    (void)progress;
    struct candidate_job *self = context;
    self->plan->runs++;
    if (!self->plan->goal)
        return;
    const struct peel *goal = &self->plan->goal[policy_of_turn(self)];
    const struct peel *so_far = &self->candidate->peels[policy_of_turn(self)];
    size_t at = so_far->step_count - 1;
    if (at < goal->step_count && step_holds(&goal->steps[at], &so_far->steps[at]) &&
        (goal->breaches || exposure_holds(&goal->steps[at], &so_far->steps[at])) &&
        (at + 1 < goal->step_count || end_holds(self->plan, &goal->steps[at], &so_far->steps[at])))
        return;
    self->candidate->cut_short =
        so_far->steps[at].timed_out && at < goal->step_count && !goal->steps[at].timed_out;
    job_end(&self->job, true);
}

static job_step_fn on_peel;

static void take_turn(struct candidate_job *self)
{
    size_t which = policy_of_turn(self);
    struct request request = {.snippet = &self->candidate->snippet,
                              .policy = self->plan->policies[which],
                              .settings = self->plan->settings};
    request.settings.timeout = self->timeout;
    job_then_watching(&self->job,
                      peel_start(self->job.engine, &request, false, &self->candidate->peels[which]),
                      on_step, on_peel);
}

static bool stands_alike(const struct peel *goal, const struct peel *peel)
{
    struct judgement before = judge(goal, NULL);
    struct judgement now = judge(peel, NULL);
    return before.standing == now.standing && before.severity == now.severity;
}

static void on_peel(void *context)
{
    struct candidate_job *self = context;
    const struct peel *goal = self->plan->goal;
    size_t which = policy_of_turn(self);
    bool alike = !goal || stands_alike(&goal[which], &self->candidate->peels[which]);
    self->candidate->held =
        alike && (++self->turn == MINIMIZE_POLICIES || !self->plan->policies[self->turn]);
    if (self->candidate->held || !alike)
        job_end(&self->job, true);
    else
        take_turn(self);
}

struct job *candidate_start(struct engine *engine, struct candidate_plan *plan,
                            const struct snippet *snippet, double timeout,
                            struct candidate *candidate)
{
    struct candidate_job *self = job_new(engine, sizeof *self, NULL);
    *candidate = (struct candidate){0};
    snippet_copy(&candidate->snippet, snippet);
    self->candidate = candidate;
    self->plan = plan;
    self->timeout = timeout;
    take_turn(self);
    return &self->job;
}

void candidate_free(struct candidate *candidate)
{
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++)
        peel_free(&candidate->peels[i]);
    snippet_free(&candidate->snippet);
    *candidate = (struct candidate){0};
}
