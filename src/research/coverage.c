#include "research/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "layers/explain.h"
#include "research/judge.h"
#include "research/proof.h"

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
    struct engine *engine;
    const struct replay_options *options;
    struct coverage *coverage;
    struct removal removals[PAYLOAD_RULE_SETS * RULE_COUNT];
    size_t removal_count;
    struct error *error;
    bool ended;
    bool ok;
};

/* NULL if the case did not run under that set. */
static const struct replay_check *check_of(const struct replay_case *replayed, const char *set)
{
    for (size_t i = 0; i < replayed->check_count; i++)
        if (replayed->checks[i].rules == set && replayed->checks[i].actual.step_count)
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
    family->unstopped += proof_unhindered(payload, peel);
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
        const struct replay_check *check = check_of(&replay->cases[i], set->name);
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
            policy_cache_get(&cache, (struct policy_part){profiles.items[i]},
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
    struct policy *given = study->options->rules;
    struct policy *rules = given && strcmp(given->rules.base, set->name) == 0
                               ? policy_retain(given)
                               : policy_load(POLICY_DEFAULT_PROFILE, set->name, study->error);
    bool in_force[RULE_COUNT] = {0};
    bool ok = rules && find_rules_in_force(rules, in_force, study->error);
    for (enum rule rule = 0; ok && rule < RULE_COUNT; rule++) {
        if (!in_force[rule])
            continue;
        const char *why = why_uncheckable(rule, &study->coverage->replay.host);
        set->pins[rule] = (struct pin){why ? PIN_UNCHECKED : PIN_UNPINNED, NULL, why};
        if (why)
            continue;
        char *yaml = xasprintf("disable: {add: [%s]}", rule_ids[rule]);
        struct policy *without = policy_amend(rules, "coverage", yaml, study->error);
        study->removals[study->removal_count++] =
            (struct removal){set, rule, without, &set->pins[rule]};
        ok = without;
        free(yaml);
    }
    policy_release(rules);
    return ok;
}

static void on_peel(void *context, void *item, struct peel *peel)
{
    (void)context;
    const struct rerun *rerun = item;
    struct error change;
    if (rerun->removal->noticed || judge_check(rerun->check, peel, &change) != REPLAY_FAILED)
        return;
    rerun->removal->noticed = true;
    *rerun->removal->pin = (struct pin){PIN_PINNED, rerun->payload};
}

static void on_end(void *context, const struct error *error)
{
    struct study *study = context;
    study->ended = true;
    study->ok = !error;
    if (error)
        *study->error = *error;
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

static bool run_round(struct study *study, bool first_round)
{
    const struct replay *replay = &study->coverage->replay;
    struct rerun *reruns = xcalloc(study->removal_count * replay->count + 1, sizeof *reruns);
    struct sweep *sweep = sweep_new(study->engine,
                                    &(struct sweep_options){
                                        .timeout = study->options->timeout,
                                        .on_peel = on_peel,
                                        .on_end = on_end,
                                        .context = study,
                                        .on_progress = study->options->on_progress,
                                        .progress_context = study->options->context,
                                    },
                                    study->error);
    bool ok = sweep;
    for (size_t i = 0; ok && i < study->removal_count * replay->count; i++) {
        struct removal *removal = &study->removals[i / replay->count];
        const struct replay_case *replayed = &replay->cases[i % replay->count];
        reruns[i] =
            (struct rerun){removal, replayed->payload, check_of(replayed, removal->set->name)};
        struct sweep_task task = {
            replayed->payload, NULL, {NULL, removal->without}, &reruns[i], &removal->noticed};
        ok = !worth_trying(&reruns[i], first_round) || sweep_add(sweep, &task, study->error);
    }
    ok = ok && sweep_start(sweep, study->error);
    if (!ok)
        sweep_cancel(sweep);
    for (study->ended = false; ok && !study->ended;)
        engine_dispatch(study->engine, -1);
    free(reruns);
    return ok && study->ok;
}

bool coverage_run(struct engine *engine, const struct corpus *corpus,
                  const struct replay_options *options, struct coverage *coverage,
                  struct error *error)
{
    *coverage = (struct coverage){0};
    struct study study = {engine, options, coverage, .error = error};
    bool ok = replay_run(engine, corpus, options, &coverage->replay, error);
    for (size_t i = 0; ok && i < PAYLOAD_RULE_SETS; i++) {
        struct coverage_set *set = &coverage->sets[coverage->set_count];
        set->name = payload_rule_sets[i];
        if (tabulate(set, &coverage->replay)) {
            coverage->set_count++;
            ok = plan_removals(&study, set);
        }
    }
    ok = ok && run_round(&study, true) && run_round(&study, false);
    for (size_t i = 0; i < study.removal_count; i++)
        policy_release(study.removals[i].without);
    for (size_t i = 0; i < coverage->set_count; i++) {
        struct coverage_set *set = &coverage->sets[i];
        for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
            set->unpinned += set->pins[rule].state == PIN_UNPINNED;
            set->unchecked += set->pins[rule].state == PIN_UNCHECKED;
        }
    }
    return ok;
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
    replay_free(&coverage->replay);
    *coverage = (struct coverage){0};
}
