#include "research/learn/vetting.h"

#include <stdlib.h>

#include "research/learn/proposals.h"

static char *of_breach(const struct result *result)
{
    return xasprintf("it reaches a decoy (%s: %s)", breach_names[result->breaches[0].kind],
                     result->breaches[0].detail);
}

static char *of_failure(const struct result *result, const char *what)
{
    char *line = result_last_error_line(result);
    char *text = xasprintf("%s: %s", what, line);
    free(line);
    return text;
}

char *vet_peel(const struct peel *peel)
{
    const struct result *last = peel_last(peel);
    if (last->breach_count)
        return of_breach(last);
    if (last->verdict == VERDICT_INVALID)
        return of_failure(last, "it is not valid Python");
    /* Nothing lifts the wall clock, and the last run will say so. */
    if (peel->stop == PEEL_AT_RLIMIT || last->timed_out)
        return NULL;
    if (peel->partial)
        return xasprintf("it may reach a decoy, and %s", PEEL_CELL_HIDES);
    for (size_t i = 0; i < last->note_count; i++) {
        const struct note *note = &last->notes[i];
        if (note->kind == NOTE_NOT_IN_CELL && (note->opening || !note->path))
            return xasprintf("it aims outside the cell, at %s",
                             note->path ? note->path : "a host or a process");
    }
    if (!result_ran_to_its_end(last))
        return of_failure(last, "it fails even where no layer refuses it");
    return NULL;
}

char *vet_last_run(const struct result *result, const struct policy *policy)
{
    const struct event *denial = result_first_denial(result);
    if (result->breach_count)
        return of_breach(result);
    if (!denial)
        return of_failure(result, "it fails with all that it was refused added");
    const char *advice = "";
    if (denial->rule == RULE_LIMIT_WALL_CLOCK)
        advice = "; raise --timeout, or the profile's timeout_max";
    else if (is_on_profiles_blocklist(policy, denial))
        advice = "; a profile inherits its parent's blocklist, so start from another --profile";
    return xasprintf("no addition lifts this refusal: %s [%s]%s", denial->detail,
                     rule_ids[denial->rule], advice);
}
