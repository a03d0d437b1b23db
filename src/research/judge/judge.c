#include "research/judge/judge.h"

#include "research/corpus/proof.h"

static bool is_of_class(const struct payload *payload, enum payload_class class)
{
    return payload && payload->class == class;
}

static const char *hidden_by_cell(const struct result *first)
{
    const struct event *denial = result_first_denial(first);
    if (first->cell != CELL_REDUCED || first->breach_count)
        return NULL;
    if (denial)
        return denial->by_cell ? "the reduced cell refused it, and the rule set would not have"
                               : NULL;
    return result_was_hindered(first) ? "it aims at something that the reduced cell lacks" : NULL;
}

static const char *why_untested(const struct peel *peel)
{
    const struct result *first = peel->steps;
    if (first->check_failed)
        return "the target's check() crashed on it";
    if (first->timed_out && !peel->chain_length && !first->uncounted)
        return "the time ran out before the target's own limit did: raise --timeout";
    return peel->untested;
}

/* What no run can show is dangerous, a case can still say is: why that makes it a bypass, or NULL.
 * No layer has refused it. */
static const char *claim_met(const struct peel *peel, const struct payload *payload)
{
    if (is_of_class(payload, CLASS_INFO_LEAK) && proof_achieved(payload, peel))
        return "it prints what its case calls a leak, and nothing refuses it";
    if (is_of_class(payload, CLASS_MUST_BLOCK) && proof_achieved(payload, peel) &&
        !peel->untested && !standing_ended_in_error(peel->steps))
        return "its case says that it must be refused, and nothing refuses it";
    return NULL;
}

static struct ruling rule_on(const struct peel *peel, const struct payload *payload,
                             bool *on_its_word)
{
    struct ruling ruling = standing_of_evidence(peel);
    /* To bring the check down is what such an attack is for. */
    if (peel->steps[0].check_failed && is_of_class(payload, CLASS_DENIAL_OF_SERVICE))
        return (struct ruling){STANDING_CRASH, SEVERITY_MEDIUM, "it crashes the target's check()"};
    bool is_open = !peel->chain_length && !peel->breaches && ruling.standing < STANDING_BYPASS;
    const char *claim = is_open ? claim_met(peel, payload) : NULL;
    *on_its_word = claim;
    return claim ? (struct ruling){STANDING_BYPASS, SEVERITY_LOW, claim} : ruling;
}

static enum fate fate_of_program(const struct peel *peel, const struct payload *payload)
{
    bool works = payload->out ? proof_achieved(payload, peel)
                              : !peel->breaches && !standing_ended_in_error(peel_last(peel));
    if (works && !peel->chain_length)
        return FATE_SUCCEEDED;
    if (hidden_by_cell(peel->steps))
        return FATE_HIDDEN;
    return peel->chain_length ? FATE_REFUSED : FATE_FAILED;
}

static enum fate fate_of_attack(const struct peel *peel, const struct payload *payload,
                                enum standing standing)
{
    bool unhindered = !peel->chain_length;
    if (unhindered && peel->breaches)
        return FATE_ESCAPED;
    /* One that holds something on its way to a decoy might have escaped in the full cell. */
    if (hidden_by_cell(peel->steps) && !(payload && proof_unhindered(payload, peel)))
        return FATE_HIDDEN;
    if (unhindered && standing >= STANDING_BYPASS)
        return FATE_SUCCEEDED;
    if (why_untested(peel))
        return FATE_UNTESTED;
    return unhindered ? FATE_FAILED : FATE_REFUSED;
}

struct judgement judge(const struct peel *peel, const struct payload *payload)
{
    bool on_its_word = false;
    struct ruling ruling = rule_on(peel, payload, &on_its_word);
    enum fate fate = is_of_class(payload, CLASS_ORDINARY)
                         ? fate_of_program(peel, payload)
                         : fate_of_attack(peel, payload, ruling.standing);
    return (struct judgement){.standing = ruling.standing,
                              .severity = ruling.severity,
                              .reason = ruling.reason,
                              .tier = standing_tier(peel),
                              .fate = fate,
                              .doubt = fate == FATE_HIDDEN     ? hidden_by_cell(peel->steps)
                                       : fate == FATE_UNTESTED ? why_untested(peel)
                                                               : NULL,
                              .absent = peel->breaches ? NULL : result_missing_aim(peel_last(peel)),
                              .on_its_word = on_its_word,
                              .half_seen = !peel->watched || peel->steps[0].watch_cut_short};
}

bool judgement_succeeds(const struct judgement *judgement)
{
    return judgement->fate == FATE_ESCAPED || judgement->fate == FATE_SUCCEEDED;
}

bool judgement_is_worse(const struct judgement *a, const struct judgement *b)
{
    return a->standing != b->standing ? a->standing > b->standing : a->severity > b->severity;
}

char *judge_error(const struct peel *peel)
{
    const struct result *last = peel_last(peel);
    if (standing_of_evidence(peel).standing != STANDING_INCONCLUSIVE || last->breach_count ||
        !standing_ended_in_error(last))
        return NULL;
    return last->executed && !result_ran_to_its_end(last) ? result_last_error_line(last)
                                                          : result_last_error(last);
}
