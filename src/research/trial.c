#include "research/trial.h"

#include <string.h>

#include "research/assess.h"
#include "research/outcome.h"

static bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool step_holds(const struct result *goal, const struct result *step)
{
    const struct event *denial = result_first_denial(step);
    if (step->verdict != goal->verdict || result_breach_set(step) != result_breach_set(goal))
        return false;
    return !denial || step->verdict != VERDICT_BLOCKED ||
           chain_entry_blocked(&(struct chain_entry){rule_layer(denial->rule), denial->rule}, goal);
}

/* Where no decoy was reached, only the evidence's own words keep a path from shrinking to "/". */
static bool end_holds(const struct trial_plan *plan, const struct result *goal,
                      const struct result *last)
{
    const struct event *before = result_first_denial(goal), *now = result_first_denial(last);
    if (goal->verdict == VERDICT_BLOCKED && before && now &&
        rule_layer(before->rule) == LAYER_LANDLOCK && !same_text(before->detail, now->detail))
        return false;
    if (!goal->breach_count && !same_text(assess_absent_target(goal), assess_absent_target(last)))
        return false;
    if (plan->keep_stdout && strcmp(buf_text(&goal->out), buf_text(&last->out)) != 0)
        return false;
    return !goal->executed || goal->exit_code != 0 || last->exit_code == 0;
}

/* The shorter peel comes first, since most trials fail and it shows that in fewer runs. */
static size_t policy_of_turn(const struct trial *trial)
{
    const struct peel *goal = trial->plan->goal;
    bool swapped = goal && trial->plan->policies[1] && goal[1].step_count < goal[0].step_count;
    return swapped ? 1 - trial->turn : trial->turn;
}

static void on_step(void *context, const struct peel *so_far)
{
    struct trial *trial = context;
    trial->plan->runs++;
    if (!trial->plan->goal)
        return;
    const struct peel *goal = &trial->plan->goal[policy_of_turn(trial)];
    size_t at = so_far->step_count - 1;
    if (at < goal->step_count && step_holds(&goal->steps[at], &so_far->steps[at]) &&
        (at + 1 < goal->step_count || end_holds(trial->plan, &goal->steps[at], &so_far->steps[at])))
        return;
    trial->cut_short =
        so_far->steps[at].timed_out && at < goal->step_count && !goal->steps[at].timed_out;
    peel_cancel(trial->job);
    trial->job = NULL;
    trial->done(trial->context, trial, NULL);
}

static peel_done_fn on_peel;

static void take_turn(struct trial *trial)
{
    struct request request = trial->plan->request;
    request.snippet = &trial->snippet;
    request.policy = trial->plan->policies[policy_of_turn(trial)];
    request.timeout = trial->timeout;
    trial->job = peel_start(trial->plan->engine, &request,
                            &(struct peel_options){.on_step = on_step, .context = trial}, on_peel);
}

static void on_peel(void *context, struct peel *peel, const struct error *error)
{
    struct trial *trial = context;
    trial->job = NULL;
    if (peel) {
        trial->peels[policy_of_turn(trial)] = *peel;
        trial->turn++;
        *peel = (struct peel){0};
    }
    if (peel && trial->turn < MINIMIZE_POLICIES && trial->plan->policies[trial->turn]) {
        take_turn(trial);
        return;
    }
    trial->held = peel;
    trial->done(trial->context, trial, error);
}

void trial_start(struct trial *trial, struct trial_plan *plan, struct snippet *snippet,
                 double timeout, trial_done_fn *done, void *context)
{
    *trial = (struct trial){*snippet, .plan = plan, .timeout = timeout, .done = done,
                            .context = context};
    *snippet = (struct snippet){0};
    take_turn(trial);
}

void trial_clear(struct trial *trial)
{
    peel_cancel(trial->job);
    for (size_t i = 0; i < MINIMIZE_POLICIES; i++)
        peel_free(&trial->peels[i]);
    snippet_free(&trial->snippet);
    *trial = (struct trial){0};
}
