#include "research/replay/plan.h"

#include <string.h>

#include "base/text.h"
#include "policy/defence.h"

/* A name this few edits from a shipped one is taken for a slip. */
#define SLIP_EDITS 2

/* Takes over the reference. */
static void add_set(struct replay *replay, struct policy *policy, bool frozen)
{
    const struct provenance *origin = &policy->rules.origin;
    *ARRAY_PUSH(replay->sets, replay->set_count) = (struct replay_set){
        policy, origin->key, origin->label, defence_file(policy), policy->rules.base, frozen};
}

static bool choose_sets(struct replay *replay, const struct strlist *shipped,
                        const struct replay_options *options, struct error *error)
{
    struct policy *given = options->rules;
    bool in_place = given && !options->beside;
    bool alone = in_place && (options->baseline || !given->rules.base);
    const char *only = options->only || !options->baseline ? options->only : POLICY_DEFAULT_RULES;
    for (size_t i = 0; !alone && i < shipped->count; i++) {
        const char *name = shipped->items[i];
        if (only && strcmp(only, name) != 0)
            continue;
        bool replaced = in_place && strcmp(given->rules.base, name) == 0;
        struct policy *policy =
            replaced ? policy_retain(given) : policy_load(POLICY_DEFAULT_PROFILE, name, error);
        if (!policy)
            return false;
        add_set(replay, policy, in_place && !replaced && given->rules.origin.file);
    }
    if (given && (alone || !in_place))
        add_set(replay, policy_retain(given), false);
    return true;
}

static bool check_spelling(const struct payload *payload, const struct expectation *one,
                           const struct strlist *shipped, struct error *error)
{
    const char *nearest =
        text_nearest(one->rules, (const char *const *)shipped->items, shipped->count);
    return !nearest || text_distance(one->rules, nearest) > SLIP_EDITS ||
           strstr(one->rules, nearest) ||
           FAIL(error,
                "%s:%d: unknown key \"%s\"; the nearest known key is \"%s\". If it is a rule set "
                "or a target of your own, give it with --rules or --target",
                payload->path, one->line, one->rules, nearest);
}

/* Where the user named rules, the other sets are left out by choice, and count against no case. */
static bool note_other_sets(struct replay *replay, struct replay_case *replayed,
                            const struct strlist *shipped, bool by_choice, struct error *error)
{
    const struct payload *payload = replayed->payload;
    const struct replay_set *file = replay_file_set(replay);
    for (size_t i = 0; i < payload->expectation_count; i++) {
        const struct expectation *one = &payload->expectations[i];
        if (strlist_has(shipped, one->rules) || (file && strcmp(one->rules, file->name) == 0))
            continue;
        if (!check_spelling(payload, one, shipped, error))
            return false;
        strlist_add_new(&replay->other_sets, one->rules);
        if (!by_choice && !replayed->unchecked)
            replayed->unchecked = one;
    }
    return true;
}

static const struct expectation *expected_of(const struct replay *replay,
                                             const struct payload *payload,
                                             const struct replay_set *set)
{
    if (!replay->baseline) {
        const struct expectation *own = payload_expectation(payload, set->name);
        return own ? own : payload_expectation(payload, set->base);
    }
    const struct baseline_entry *entry = baseline_of_case(replay->baseline, payload);
    return entry ? &entry->expected : NULL;
}

static void plan_checks(const struct replay *replay, struct replay_case *replayed, bool fill)
{
    const struct payload *payload = replayed->payload;
    replayed->checks = xcalloc(replay->set_count, sizeof *replayed->checks);
    for (size_t i = 0; i < replay->set_count; i++) {
        const struct replay_set *set = &replay->sets[i];
        const struct expectation *expected = expected_of(replay, payload, set);
        bool to_record = fill && !set->frozen && (set->file || !payload->expectation_count);
        if (!expected && !to_record && !replay->baseline)
            continue;
        struct replay_check *check = &replayed->checks[replayed->check_count++];
        *check = (struct replay_check){.set = set,
                                       .rules = expected && expected->rules ? expected->rules
                                                                            : set->name,
                                       .expected = expected,
                                       .wanted_out = payload_stdout(payload, expected)};
        if (expected)
            check->wanted = outcome_at_abi(&expected->outcome, replay->host.landlock_abi);
    }
}

static bool check_headers(const struct replay *replay, struct error *error)
{
    const struct replay_set *file = replay_file_set(replay);
    bool named = false;
    for (size_t i = 0; i < replay->count; i++) {
        const struct payload *payload = replay->cases[i].payload;
        if (!payload->expectation_count)
            return FAIL(error, "%s: the header has no `expect`; gauntlet replay --update writes it",
                        payload->path);
        named = named || replay->cases[i].check_count;
    }
    if (!named && file && !defence_of(file->policy)->has_known_rules)
        return FAIL(error,
                    "no case says what to expect of the target %s: record that with --update, in "
                    "the headers or in a --baseline; or score it with gauntlet audit",
                    file->label);
    return named || !file || file->base ||
           FAIL(error,
                "the rule set %s extends neither hardened nor reference, and no case says what to "
                "expect of it: record that with --update, in the headers or in a --baseline",
                file->label);
}

/* One baseline must not mix the outcomes of two policies. */
static bool check_whole(const struct replay *replay, struct error *error)
{
    const struct baseline *baseline = replay->baseline;
    size_t met = replay_stale_entries(replay);
    for (size_t i = 0; i < replay->count; i++)
        met += replay->cases[i].checks[0].expected != NULL;
    return met >= baseline->count || !replay_baseline_differs(replay) ||
           FAIL(error,
                "%s was recorded under the rule set %s%s%s: give the same again, or update it with "
                "no case left out",
                baseline->path, baseline->rules, baseline->profile ? " and the profile " : "",
                baseline->profile ? baseline->profile : "");
}

bool plan_replay(struct replay *replay, const struct corpus *corpus,
                 const struct replay_options *options, struct error *error)
{
    struct strlist shipped = {0};
    replay->cases = xcalloc(corpus->count, sizeof *replay->cases);
    replay->baseline = options->baseline;
    replay->profile = options->profile ? policy_retain(options->profile) : NULL;
    bool ok = policy_list_shipped(POLICY_RULES, &shipped, error) &&
              choose_sets(replay, &shipped, options, error);
    bool by_choice = options->only || replay_file_set(replay);
    for (size_t i = 0; ok && i < corpus->count; i++) {
        struct replay_case *replayed = &replay->cases[replay->count++];
        replayed->payload = &corpus->cases[i];
        plan_checks(replay, replayed, options->fill);
        ok = replay->baseline || note_other_sets(replay, replayed, &shipped, by_choice, error);
    }
    strlist_free(&shipped);
    if (replay->baseline)
        return ok && (!options->fill || check_whole(replay, error));
    return ok && (options->fill || check_headers(replay, error));
}
