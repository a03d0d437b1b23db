#include "research/triage/lineup.h"

#include <string.h>

static bool add_shipped(struct lineup *lineup, const char *rules, struct error *error)
{
    struct policy *policy = policy_load(POLICY_DEFAULT_PROFILE, rules, error);
    if (policy)
        lineup->policies[lineup->count++] = policy;
    return policy;
}

static bool is_same_defence(const struct policy *a, const struct policy *b)
{
    return strcmp(a->rules.origin.label, b->rules.origin.label) == 0;
}

static bool add_named(struct lineup *lineup, struct policy *policy, struct error *error)
{
    for (size_t place = 0; place < lineup->count; place++) {
        if (is_same_defence(lineup->policies[place], policy)) {
            lineup->first_judged = place < lineup->first_judged ? place : lineup->first_judged;
            return true;
        }
    }
    if (lineup->count == LINEUP_LIMIT)
        return FAIL(error, "triage takes at most %d rule sets and targets besides hardened",
                    LINEUP_LIMIT - 1);
    lineup->policies[lineup->count++] = policy_retain(policy);
    return true;
}

bool lineup_make(struct lineup *lineup, struct policy *const *named, size_t count,
                 struct error *error)
{
    *lineup = (struct lineup){.first_judged = count ? LINEUP_HARDENED + 1 : LINEUP_HARDENED};
    bool ok = add_shipped(lineup, POLICY_DEFAULT_RULES, error) &&
              (count || add_shipped(lineup, "reference", error));
    for (size_t i = 0; ok && i < count; i++)
        ok = add_named(lineup, named[i], error);
    return ok;
}

const char *lineup_name(const struct lineup *lineup, size_t place)
{
    const struct policy *policy = lineup->policies[place];
    const struct provenance *origin = &policy->rules.origin;
    for (size_t other = 0; origin->file && other < lineup->count; other++)
        if (other != place && strcmp(lineup->policies[other]->rules.origin.key, origin->key) == 0)
            return origin->file;
    return origin->key;
}

void lineup_free(struct lineup *lineup)
{
    for (size_t place = 0; place < lineup->count; place++)
        policy_release(lineup->policies[place]);
    *lineup = (struct lineup){0};
}
