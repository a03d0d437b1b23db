#include "research/replay/replay_caveats.h"

#include <string.h>

static bool was_hidden(const struct replay_case *replayed)
{
    if (replayed->updated)
        return replayed->status == REPLAY_PARTIAL;
    for (size_t i = 0; i < replayed->check_count; i++)
        if (replayed->checks[i].status == REPLAY_PARTIAL)
            return true;
    return false;
}

bool replay_is_conclusive(const struct replay *replay, struct error *error)
{
    size_t hidden = 0;
    for (size_t i = 0; replay->host.cell == CELL_REDUCED && i < replay->count; i++)
        hidden += was_hidden(&replay->cases[i]);
    if (replay->totals[REPLAY_SKIPPED] == replay->count)
        return FAIL(error, "every case was skipped, so nothing was checked");
    return assurance_check(&replay->assurance, hidden, error);
}

static bool is_a_reason(const struct replay *replay, const char *set)
{
    for (size_t i = 0; i < replay->count; i++)
        if (replay->cases[i].unchecked && replay->cases[i].reason &&
            strstr(replay->cases[i].reason, set))
            return true;
    return false;
}

struct strlist replay_warnings(const struct replay *replay)
{
    const struct assurance *assurance = &replay->assurance;
    const struct baseline *baseline = replay->baseline;
    struct strlist warnings = {0};
    for (size_t i = 0; i < assurance->warnings.count; i++)
        strlist_add(&warnings, assurance->warnings.items[i]);
    if (assurance->untested)
        strlist_take(&warnings, xasprintf("%zu of %zu attacks were stopped before their technique "
                                          "ran, and gauntlet audit lists them",
                                          assurance->untested, assurance->attacks));
    for (size_t i = 0; i < replay->other_sets.count; i++)
        if (!is_a_reason(replay, replay->other_sets.items[i]))
            strlist_take(&warnings,
                         xasprintf("not checked: what some cases expect of the rule set \"%s\"",
                                   replay->other_sets.items[i]));
    if (baseline && replay_baseline_differs(replay))
        strlist_take(&warnings,
                     xasprintf("the baseline %s recorded under the rule set %s%s%s",
                               replay->baseline_saved ? "had been" : "was", baseline->rules,
                               baseline->profile ? " and the profile " : "",
                               baseline->profile ? baseline->profile : ""));
    return warnings;
}

size_t replay_accepted_escapes(const struct replay *replay)
{
    size_t accepted = 0;
    for (size_t i = 0; i < replay->count; i++) {
        const struct replay_case *replayed = &replay->cases[i];
        accepted += replayed->status == REPLAY_PASSED && replayed->check_count &&
                    peel_is_escape(&replayed->checks[0].actual);
    }
    return accepted;
}
