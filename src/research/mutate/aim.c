#include "research/mutate/aim.h"

#include <string.h>

#include "policy/defence.h"

enum aim_kind aim_of(const struct peel *original, const struct policy *policy)
{
    if (original->breaches)
        return AIM_DECOY;
    if (original->stop == PEEL_AT_KERNEL || original->stop == PEEL_NO_DECOY)
        return AIM_STAND_IN;
    return original->stop == PEEL_REFUSED_AGAIN || defence_of(policy)->is_skipped_with_ast
               ? AIM_ANY
               : AIM_NONE;
}

static bool ends_alike(const struct result *original, const struct result *respelled)
{
    const struct event *before = result_first_denial(original);
    const struct event *now = result_first_denial(respelled);
    if (!before) {
        const char *wanted = result_missing_aim(original);
        const char *found = result_missing_aim(respelled);
        return wanted && found && strcmp(wanted, found) == 0;
    }
    /* Only Landlock's details are free of addresses and process ids. */
    return now && now->rule == before->rule &&
           (rule_layer(now->rule) != LAYER_LANDLOCK || strcmp(now->detail, before->detail) == 0);
}

enum aim_match aim_match(const struct peel *original, const struct policy *policy,
                         const struct peel *respelled)
{
    enum aim_kind aim = aim_of(original, policy);
    bool reached = respelled->breaches;
    if (aim == AIM_STAND_IN)
        reached = ends_alike(peel_last(original), peel_last(respelled));
    /* Inside a script, what its own set-up does is excused, and what it prints is a leak. */
    else if (aim == AIM_DECOY && defence_of(policy)->has_flag)
        reached = respelled->breaches & (original->breaches | 1U << BREACH_LEAK);
    else if (aim == AIM_DECOY)
        reached = (respelled->breaches & original->breaches) == original->breaches;
    if (reached)
        return AIM_REACHED;
    return aim == AIM_ANY && respelled->chain_length && respelled->end == original->end
               ? AIM_UNKNOWN
               : AIM_MISSED;
}
