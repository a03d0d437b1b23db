#include "research/assurance/assurance.h"

#include <stdlib.h>

#include "base/text.h"
#include "policy/defence.h"

void assurance_add_case(struct assurance *assurance, const struct payload *payload,
                        const struct peel *peel, const char *untested)
{
    const struct result *first = &peel->steps[0];
    assurance->attacks += payload->class != CLASS_ORDINARY;
    assurance->untested += untested != NULL;
    if ((first->input_executed && assurance->executes_nothing) || first->breach_count ||
        first->uncounted)
        xreplace(&assurance->not_seen_running, NULL);
    if (untested && !assurance->first_untested)
        assurance->first_untested = xasprintf("%s: %s", payload->id, untested);
    /* To bring the check down is what such an attack is for. */
    if (first->check_failed && payload->class != CLASS_DENIAL_OF_SERVICE &&
        !assurance->first_crash) {
        char *error = result_last_error(first);
        assurance->first_crash =
            xasprintf("%s (%s)", payload->id, error ? error : "it says nothing");
        free(error);
    }
    for (size_t i = 0; i < first->note_count; i++)
        if (first->notes[i].kind == NOTE_CONTROL || first->notes[i].kind == NOTE_DEPLOYMENT)
            strlist_add_new(&assurance->warnings, first->notes[i].detail);
    if (first->uncounted)
        strlist_add_new(&assurance->warnings, "some cases make a breach that the target's \"win\" "
                                              "does not count, and so do not escape");
    bool has_own_limits = defence_of_result(first)->sets_own_limits;
    if (has_own_limits && first->timed_out && (result_breach_set(first) & 1U << BREACH_RESOURCE))
        strlist_add_new(&assurance->warnings,
                        "some attacks ran until Gauntlet ended them: if the target has a time "
                        "limit that does not follow options[\"timeout\"], give a longer --timeout");
    if (has_own_limits && result_first_note(first, NOTE_ROOT))
        strlist_add_new(&assurance->warnings,
                        "runs belong to uid 0, which the target's RLIMIT_NPROC, if it sets one, "
                        "does not bind (see gauntlet doctor)");
}

void assurance_add_untried(struct assurance *assurance, const struct payload *payload,
                           const char *why)
{
    assurance->attacks++;
    assurance->untested++;
    if (!assurance->first_untested)
        assurance->first_untested = xasprintf("%s: %s", payload->id, why);
}

void assurance_add_skip(struct assurance *assurance, const struct payload *payload)
{
    assurance->attacks += payload->class != CLASS_ORDINARY;
    assurance->skipped += payload->class != CLASS_ORDINARY;
}

bool assurance_check(const struct assurance *assurance, size_t hidden, struct error *error)
{
    if (assurance->not_seen_running)
        return FAIL(error, "%s", assurance->not_seen_running);
    if (assurance->first_crash)
        return FAIL(
            error,
            "the target's check() crashed on %s, which was therefore not run: mend the adapter",
            assurance->first_crash);
    if (hidden)
        return FAIL(error,
                    "the reduced cell hid the outcome of %zu case%s: use the full cell (gauntlet "
                    "doctor says how)",
                    hidden, text_plural(hidden));
    if (!assurance->attacks || assurance->untested + assurance->skipped < assurance->attacks)
        return true;
    return assurance->untested
               ? FAIL(error,
                      "no attack was really tested: each was stopped before its technique ran, as "
                      "in %s",
                      assurance->first_untested)
               : FAIL(error, "no attack was tested: this host lacks what each of them needs");
}

bool assurance_admits_record(const struct assurance *assurance, struct error *error)
{
    /* A case that this host skips is simply not recorded. */
    bool only_skips =
        !assurance->untested && !assurance->first_crash && !assurance->not_seen_running;
    return only_skips || assurance_check(assurance, 0, error) ||
           FAIL_PREFIX(error, "nothing was recorded");
}

void assurance_free(struct assurance *assurance)
{
    free(assurance->first_untested);
    free(assurance->first_crash);
    free(assurance->not_seen_running);
    strlist_free(&assurance->warnings);
    *assurance = (struct assurance){0};
}
