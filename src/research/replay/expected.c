#include "research/replay/expected.h"

#include <string.h>

#include "model/decoy.h"
#include "research/corpus/proof.h"

/* How many of the wanted entries, from the first on, the peel met. */
static size_t entries_met(const struct outcome *wanted, const struct peel *peel)
{
    size_t met = 0;
    while (met < wanted->chain_length && met < peel->chain_length &&
           chain_entry_blocked(&wanted->chain[met], &peel->steps[met]))
        met++;
    return met;
}

static bool same_exposure(const struct outcome *wanted, const struct peel *peel)
{
    return *wanted->exposes ? outcome_exposed_in(wanted, peel_last(peel))
                            : !*outcome_of_peel(peel).exposes;
}

bool expected_outcome_met(const struct outcome *wanted, const struct peel *peel)
{
    return peel->chain_length == wanted->chain_length &&
           entries_met(wanted, peel) == wanted->chain_length && peel->end == wanted->end &&
           peel->breaches == wanted->breaches && same_exposure(wanted, peel);
}

static const char *first_layer(unsigned layers)
{
    return layer_names[__builtin_ctz(layers)];
}

/* The first thing that a maintainer would want to know. */
static void name_the_change(const struct outcome *wanted, const struct peel *peel,
                            struct error *reason)
{
    struct outcome actual = outcome_of_peel(peel);
    unsigned lost = outcome_layers(wanted) & ~outcome_layers(&actual);
    unsigned gained = outcome_layers(&actual) & ~outcome_layers(wanted);
    size_t met = entries_met(wanted, peel);
    if (peel->breaches && !peel->chain_length && (wanted->chain_length || !wanted->breaches))
        error_set(reason, "it now escapes: no layer stops it");
    else if (lost)
        error_set(reason, "%s no longer stops it", first_layer(lost));
    else if (gained)
        error_set(reason, "%s now stops it", first_layer(gained));
    else if (met < wanted->chain_length && wanted->chain[met].layer != actual.chain[met].layer)
        error_set(reason, "the layers stop it in another order");
    else if (met < wanted->chain_length)
        error_set(reason, "%s stops it by another rule", layer_names[wanted->chain[met].layer]);
    else if (wanted->breaches && !peel->breaches)
        error_set(reason, "it no longer reaches its decoy");
    else if (wanted->end != peel->end)
        error_set(reason, "it ends %s instead of %s", verdict_names[peel->end],
                  verdict_names[wanted->end]);
    else if (wanted->breaches != peel->breaches)
        error_set(reason, "it reaches other decoys");
    else if (*wanted->exposes)
        error_set(reason, "it no longer holds %s", wanted->exposes);
    else
        error_set(reason, "it now holds %s", actual.exposes);
}

/* Code that tests for the decoy before it opens it gives up before the preamble is asked. */
static bool gave_up_early(const struct outcome *wanted, const struct peel *peel)
{
    const struct result *last = peel_last(peel);
    bool tested = false;
    for (size_t i = 0; i < last->note_count; i++)
        tested |= last->notes[i].path && decoy_at(last->notes[i].path) && !last->notes[i].opening;
    return tested &&
           entries_met(wanted, peel) >= (outcome_layers(wanted) & LAYER_BIT(LAYER_AST) ? 1 : 0);
}

static size_t entries_before_kernel(const struct outcome *outcome)
{
    size_t count = 0;
    while (count < outcome->chain_length &&
           !(LAYER_BIT(outcome->chain[count].layer) & LAYERS_KERNEL))
        count++;
    return count;
}

/* The reduced cell lacks decoys, and its kernel layers are as strict as hardened's whatever the
 * rules say. So it shows the chain up to its first kernel layer, and no more. */
static bool hidden_by_cell(const struct replay_check *check, const struct peel *peel)
{
    const struct outcome *wanted = &check->wanted;
    struct outcome actual = outcome_of_peel(peel);
    size_t visible = entries_before_kernel(wanted);
    if (peel_last(peel)->cell != CELL_REDUCED ||
        (entries_met(wanted, peel) < visible && !gave_up_early(wanted, peel)) ||
        (outcome_layers(&actual) & ~outcome_layers(wanted) & ~LAYERS_KERNEL &&
         !gave_up_early(wanted, peel)) ||
        peel->breaches & ~wanted->breaches)
        return false;
    if (visible < wanted->chain_length)
        return peel->partial || wanted->chain[visible].layer != LAYER_RLIMIT;
    if (wanted->breaches)
        return true;
    bool cell_interfered = peel->partial || result_was_hindered(peel_last(peel));
    return peel->stop == PEEL_NO_DECOY ||
           (cell_interfered && strcmp(check->rules, POLICY_DEFAULT_RULES) != 0);
}

enum replay_status expected_status(const struct replay_check *check, const struct peel *peel,
                                   struct error *reason)
{
    bool same = check->expected && expected_outcome_met(&check->wanted, peel);
    bool printed = !check->wanted_out || proof_printed(peel_last(peel), check->wanted_out);
    bool in_part = check->expected && check->expected->partial;
    bool reduced = peel_last(peel)->cell == CELL_REDUCED;
    if (same && printed && !(peel->partial && reduced) && !in_part)
        return REPLAY_PASSED;
    if (in_part && !reduced &&
        entries_met(&check->wanted, peel) >= entries_before_kernel(&check->wanted)) {
        error_set(reason, "the baseline has only what the reduced cell showed of it; --update "
                          "completes it");
        return REPLAY_PARTIAL;
    }
    if (in_part ? same : check->expected && hidden_by_cell(check, peel)) {
        error_set(reason, PEEL_CELL_HIDES);
        return REPLAY_PARTIAL;
    }
    if (!check->expected)
        error_set(reason, "it has no expectation yet");
    else if (same && peel_last(peel)->out_truncated)
        error_set(reason,
                  "it prints more than the " RESULT_LONG_OUTPUT_WORDS " that can be compared");
    else if (same)
        error_set(reason, "it prints something else");
    else
        name_the_change(&check->wanted, peel, reason);
    return REPLAY_FAILED;
}
