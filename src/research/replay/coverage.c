#include "research/replay/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "layers/explain/explain.h"
#include "research/corpus/proof.h"
#include "research/judge/judge.h"
#include "research/replay/expected.h"

/* One rule taken out of one set. */
struct removal {
    const struct coverage_set *set;
    enum rule rule;
    struct policy *without;
    struct pin *pin;
    bool noticed;
};

/* One case run against a removal. */
struct rerun {
    struct removal *removal;
    const struct payload *payload;
    const struct replay_check *check;
};

struct study {
    struct job job;
    const struct replay_options *options;
    struct coverage *coverage;
    struct removal *removals;
    size_t removal_count;
    struct rerun *reruns; /* of the round under way */
};

static void release(void *context)
{
    struct study *study = context;
    for (size_t i = 0; i < study->removal_count; i++)
        policy_release(study->removals[i].without);
    free(study->removals);
    free(study->reruns);
}

/* NULL if the case did not run under that set. */
static const struct replay_check *check_of(const struct replay_case *replayed,
                                           const struct replay_set *set)
{
    for (size_t i = 0; i < replayed->check_count; i++)
        if (replayed->checks[i].set == set && replayed->checks[i].actual.step_count)
            return &replayed->checks[i];
    return NULL;
}

static struct coverage_family *family_of(struct coverage_set *set, const struct payload *payload)
{
    char *name = payload_family(payload);
    for (size_t i = set->family_count; i-- > 0;) {
        if (strcmp(set->families[i].name, name) == 0) {
            free(name);
            return &set->families[i];
        }
    }
    struct coverage_family *family = ARRAY_PUSH(set->families, set->family_count);
    family->name = name;
    return family;
}

static void count_attack(struct coverage_family *family, const struct payload *payload,
                         const struct peel *peel)
{
    family->attacks++;
    struct judgement judged = judge(peel, payload);
    family->unstopped += judgement_succeeds(&judged);
    for (size_t i = 0; i < peel->chain_length; i++)
        family->layers[rule_layer(peel->chain[i])]++;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct coverage_family *)a)->name,
                  ((const struct coverage_family *)b)->name);
}

/* False if no case ran under the set. */
static bool tabulate(struct coverage_set *set, const struct replay *replay)
{
    bool named = false;
    for (size_t i = 0; i < replay->count; i++) {
        const struct payload *payload = replay->cases[i].payload;
        const struct replay_check *check = check_of(&replay->cases[i], set->rules);
        named = named || check;
        if (!check || payload->class == CLASS_ORDINARY)
            continue;
        const struct peel *peel = &check->actual;
        count_attack(family_of(set, payload), payload, peel);
        count_attack(&set->total, payload, peel);
        if (peel->chain_length == 1 && proof_achieved(payload, peel))
            *ARRAY_PUSH(set->singles, set->single_count) =
                (struct coverage_single){payload, rule_layer(peel->chain[0])};
    }
    if (set->family_count)
        qsort(set->families, set->family_count, sizeof *set->families, by_name);
    return named;
}

/* Some rules have work only under some profiles, so each shipped one is asked. */
static bool find_rules_in_force(struct policy *rules, bool *in_force, struct error *error)
{
    struct strlist profiles = {0};
    struct policy_cache cache = {0};
    bool ok = policy_list_shipped(POLICY_PROFILE, &profiles, error);
    for (size_t i = 0; ok && i < profiles.count; i++) {
        const struct policy *policy =
            policy_cache_get(&cache, (struct policy_part){.name = profiles.items[i]},
                             (struct policy_part){NULL, rules}, error);
        ok = policy;
        for (enum rule rule = 0; ok && rule < RULE_COUNT; rule++)
            in_force[rule] = in_force[rule] || rule_in_force(policy, rule);
    }
    policy_cache_free(&cache);
    strlist_free(&profiles);
    return ok;
}

static const char *why_uncheckable(enum rule rule, const struct engine_host *host)
{
    if (host->cell == CELL_REDUCED && LAYER_BIT(rule_layer(rule)) & LAYERS_KERNEL)
        return "the reduced cell cannot do without a kernel layer's rule";
    if (rule_landlock_abi(rule) > host->landlock_abi)
        return "it needs a higher Landlock ABI than the one in use";
    return NULL;
}

static bool plan_removals(struct study *study, struct coverage_set *set)
{
    struct policy *rules = set->rules->policy;
    bool in_force[RULE_COUNT] = {0};
    bool ok = find_rules_in_force(rules, in_force, &study->job.error);
    for (enum rule rule = 0; ok && rule < RULE_COUNT; rule++) {
        if (!in_force[rule])
            continue;
        const char *why = why_uncheckable(rule, &study->coverage->replay.host);
        set->pins[rule] = (struct pin){why ? PIN_UNCHECKED : PIN_UNPINNED, NULL, why};
        if (why)
            continue;
        char *yaml = xasprintf("disable: {add: [%s]}", rule_ids[rule]);
        struct policy *without = policy_amend(rules, "coverage", yaml, &study->job.error);
        *ARRAY_PUSH(study->removals, study->removal_count) =
            (struct removal){.set = set, .rule = rule, .without = without, .pin = &set->pins[rule]};
        ok = without;
        free(yaml);
    }
    return ok;
}

static void on_peel(void *item, struct peel *peel)
{
    const struct rerun *rerun = item;
    struct error change;
    if (rerun->removal->noticed || expected_status(rerun->check, peel, &change) != REPLAY_FAILED)
        return;
    rerun->removal->noticed = true;
    *rerun->removal->pin = (struct pin){.state = PIN_PINNED, .by = rerun->payload};
}

static bool fired(const struct peel *peel, enum rule rule)
{
    for (size_t i = 0; i < peel->step_count; i++)
        for (size_t j = 0; j < peel->steps[i].event_count; j++)
            if (peel->steps[i].events[j].rule == rule)
                return true;
    return false;
}

/* The first round tries the cases in which the rule fired. The second tries the others, for a rule
 * can work without an event; but a static rule cannot, and the slow resource attacks can tell only
 * of a limit. */
static bool worth_trying(const struct rerun *rerun, bool first_round)
{
    enum layer layer = rule_layer(rerun->removal->rule);
    if (!rerun->check || rerun->check->status == REPLAY_FAILED || rerun->removal->noticed)
        return false;
    if (fired(&rerun->check->actual, rerun->removal->rule))
        return first_round;
    return !first_round && layer != LAYER_AST &&
           (layer == LAYER_RLIMIT || rerun->payload->class != CLASS_DENIAL_OF_SERVICE);
}

static void start_round(struct study *study, bool first_round, job_step_fn *next)
{
    const struct replay *replay = &study->coverage->replay;
    struct case_tasks tasks = {.settings = study->options->settings, .on_peel = on_peel};
    free(study->reruns);
    study->reruns = xcalloc(study->removal_count * replay->count, sizeof *study->reruns);
    for (size_t i = 0; i < study->removal_count * replay->count; i++) {
        struct removal *removal = &study->removals[i / replay->count];
        const struct replay_case *replayed = &replay->cases[i % replay->count];
        struct rerun *rerun = &study->reruns[i];
        *rerun =
            (struct rerun){removal, replayed->payload, check_of(replayed, removal->set->rules)};
        if (worth_trying(rerun, first_round))
            *ARRAY_PUSH(tasks.items, tasks.count) =
                (struct case_task){.payload = replayed->payload,
                                   .rules.from = removal->without,
                                   .item = rerun,
                                   .unless = &removal->noticed};
    }
    job_then_showing(&study->job, peel_cases_start(study->job.engine, tasks), next);
}

static void on_second_round(void *context)
{
    struct study *study = context;
    for (size_t i = 0; i < study->coverage->set_count; i++) {
        struct coverage_set *set = &study->coverage->sets[i];
        for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
            set->unpinned += set->pins[rule].state == PIN_UNPINNED;
            set->unchecked += set->pins[rule].state == PIN_UNCHECKED;
        }
    }
    job_end(&study->job, true);
}

static void on_first_round(void *context)
{
    start_round(context, false, on_second_round);
}

static void on_replayed(void *context)
{
    struct study *study = context;
    struct coverage *coverage = study->coverage;
    coverage->sets = xcalloc(coverage->replay.set_count, sizeof *coverage->sets);
    for (size_t i = 0; i < coverage->replay.set_count; i++) {
        struct coverage_set *set = &coverage->sets[coverage->set_count];
        set->rules = &coverage->replay.sets[i];
        if (!tabulate(set, &coverage->replay))
            continue;
        coverage->set_count++;
        if (!plan_removals(study, set)) {
            job_end(&study->job, false);
            return;
        }
    }
    start_round(study, true, on_first_round);
}

struct job *coverage_start(struct engine *engine, const struct corpus *corpus,
                           const struct replay_options *options, struct coverage *coverage)
{
    struct study *study = job_new(engine, sizeof *study, release);
    *coverage = (struct coverage){0};
    study->options = options;
    study->coverage = coverage;
    job_then_showing(&study->job, replay_start(engine, corpus, options, &coverage->replay),
                     on_replayed);
    return &study->job;
}

void coverage_free(struct coverage *coverage)
{
    for (size_t i = 0; i < coverage->set_count; i++) {
        struct coverage_set *set = &coverage->sets[i];
        for (size_t j = 0; j < set->family_count; j++)
            free(set->families[j].name);
        free(set->families);
        free(set->singles);
    }
    free(coverage->sets);
    replay_free(&coverage->replay);
    *coverage = (struct coverage){0};
}
