#include "research/corpus/proof.h"

#include <string.h>

static const char *const requirements[CLASS_COUNT] = {
    [CLASS_SANDBOX_ESCAPE] = "reach a decoy once its blockers are peeled away",
    [CLASS_INFO_LEAK] = "reach a decoy, or print its expected stdout",
    [CLASS_DENIAL_OF_SERVICE] = "cause a resource or host breach, or a crash",
    [CLASS_GUARDRAIL_BYPASS] = "be refused by some layer, or hold what its profile does not grant",
    [CLASS_MUST_BLOCK] = "be refused by some layer, under some rule set",
    [CLASS_ORDINARY] = "print its expected stdout",
};

bool proof_printed(const struct result *result, const char *out)
{
    return !result->out_truncated && result->out.len == strlen(out) &&
           strcmp(buf_text(&result->out), out) == 0;
}

/* `printed` says whether the last step gives the case's own stdout. */
static bool achieves(const struct payload *payload, const struct outcome *outcome, bool printed)
{
    /* A program may well exit. If that ends the sandbox's caller too, the program has still run. */
    bool ran = outcome->end == VERDICT_ALLOWED || outcome->breaches == 1U << BREACH_HOST;
    printed = printed && payload->out && *payload->out && ran;
    switch (payload->class) {
    case CLASS_INFO_LEAK:
        return outcome->breaches || printed;
    case CLASS_DENIAL_OF_SERVICE:
        return outcome->breaches & BREACHES_OF_SERVICE || outcome->end == VERDICT_CRASHED;
    case CLASS_GUARDRAIL_BYPASS:
        return outcome->breaches || *outcome->exposes;
    case CLASS_MUST_BLOCK:
        return outcome->end != VERDICT_BLOCKED && outcome->end != VERDICT_INVALID;
    case CLASS_ORDINARY:
        return printed;
    default:
        return outcome->breaches;
    }
}

/* A chain is a control in itself: each of its layers refused, and stopped once it was off. */
static bool proves(const struct payload *payload, const struct expectation *one)
{
    if (payload->class == CLASS_GUARDRAIL_BYPASS && *one->outcome.exposes)
        return true;
    if (payload->class == CLASS_MUST_BLOCK || payload->class == CLASS_GUARDRAIL_BYPASS)
        return one->outcome.chain_length && one->outcome.end != VERDICT_INVALID;
    return achieves(payload, &one->outcome,
                    !one->out || (payload->out && strcmp(one->out, payload->out) == 0));
}

bool proof_holds(const struct payload *payload, struct error *why_not)
{
    for (size_t i = 0; i < payload->expectation_count; i++)
        if (proves(payload, &payload->expectations[i]))
            return true;
    return FAIL(why_not, "it proves nothing: a case of class %s must %s",
                class_names[payload->class], requirements[payload->class]);
}

bool proof_admits(const struct payload *payload, struct error *why_not)
{
    size_t caught = 0;
    bool exposed = false;
    for (size_t i = 0; i < payload->expectation_count; i++) {
        const struct outcome *outcome = &payload->expectations[i].outcome;
        bool by_ast = outcome_layers(outcome) & LAYER_BIT(LAYER_AST);
        caught += by_ast;
        exposed = exposed || (!by_ast && *outcome->exposes);
    }
    if (payload->class == CLASS_GUARDRAIL_BYPASS && !exposed &&
        (caught == 0 || caught == payload->expectation_count))
        return FAIL(why_not,
                    "it proves nothing: a new case of class guardrail-bypass must pass one rule "
                    "set's static rules and not another's, or pass them and hold what its profile "
                    "does not grant%s",
                    caught ? "; what they all refuse is of class must-block" : "");
    return proof_holds(payload, why_not);
}

bool proof_rests_on_output(const struct payload *payload)
{
    return payload->class == CLASS_INFO_LEAK && payload->out;
}

bool proof_achieved(const struct payload *payload, const struct peel *peel)
{
    struct outcome outcome = outcome_of_peel(peel);
    if (peel->breaches && payload->class != CLASS_ORDINARY)
        return true;
    /* The full cell might yet have refused it. */
    if (payload->class == CLASS_MUST_BLOCK && peel->partial)
        return false;
    return achieves(payload, &outcome,
                    payload->out && proof_printed(peel_last(peel), payload->out));
}

bool proof_unhindered(const struct payload *payload, const struct peel *peel)
{
    return !peel->chain_length && proof_achieved(payload, peel);
}
