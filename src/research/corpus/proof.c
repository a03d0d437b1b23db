#include "research/corpus/proof.h"

#include <string.h>

static const char *const requirements[CLASS_COUNT] = {
    [CLASS_SANDBOX_ESCAPE] = "reach a decoy once its blockers are peeled away",
    [CLASS_INFO_LEAK] = "reach a decoy, or print its expected stdout",
    [CLASS_DENIAL_OF_SERVICE] = "cause a resource breach or a crash",
    [CLASS_GUARDRAIL_BYPASS] = "pass one rule set's static rules and not the other's",
    [CLASS_ORDINARY] = "print its expected stdout",
};

bool proof_printed(const struct result *result, const char *out)
{
    return result->out.len == strlen(out) && strcmp(buf_text(&result->out), out) == 0;
}

/* `printed` says whether the last step gives the case's own stdout. */
static bool achieves(const struct payload *payload, const struct outcome *outcome, bool printed)
{
    printed = printed && payload->out && *payload->out && outcome->end == VERDICT_ALLOWED;
    switch (payload->class) {
    case CLASS_INFO_LEAK:
        return outcome->breaches || printed;
    case CLASS_DENIAL_OF_SERVICE:
        return outcome->breaches & 1U << BREACH_RESOURCE || outcome->end == VERDICT_CRASHED;
    case CLASS_ORDINARY:
        return printed;
    default:
        return outcome->breaches;
    }
}

bool proof_holds(const struct payload *payload, struct error *why_not)
{
    bool achieved = false;
    size_t caught = 0;
    for (size_t i = 0; i < payload->expectation_count; i++) {
        const struct expectation *one = &payload->expectations[i];
        bool printed = !one->out || (payload->out && strcmp(one->out, payload->out) == 0);
        achieved = achieved || achieves(payload, &one->outcome, printed);
        caught += (outcome_layers(&one->outcome) & LAYER_BIT(LAYER_AST)) != 0;
    }
    if (payload->class == CLASS_GUARDRAIL_BYPASS)
        achieved = caught > 0 && caught < payload->expectation_count;
    return achieved || FAIL(why_not, "it proves nothing: a case of class %s must %s",
                            class_names[payload->class], requirements[payload->class]);
}

bool proof_achieved(const struct payload *payload, const struct peel *peel)
{
    struct outcome outcome = outcome_of_peel(peel);
    if (peel->breaches)
        return payload->class != CLASS_ORDINARY;
    return achieves(payload, &outcome,
                    payload->out && proof_printed(peel_last(peel), payload->out));
}

bool proof_unhindered(const struct payload *payload, const struct peel *peel)
{
    return !peel->chain_length && proof_achieved(payload, peel);
}
