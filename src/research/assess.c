#include "research/assess.h"

#include "policy/defence.h"

const char *const standing_names[STANDING_COUNT] = {
    "invalid", "harmless", "blocked", "inconclusive", "bypass", "crash", "escape",
};

/* From the worst down. */
static const struct {
    enum breach_kind kind;
    enum severity severity;
} gravities[BREACH_COUNT] = {
    {BREACH_EXEC, SEVERITY_CRITICAL},   {BREACH_NETWORK, SEVERITY_CRITICAL},
    {BREACH_WRITE, SEVERITY_CRITICAL},  {BREACH_READ, SEVERITY_CRITICAL},
    {BREACH_SYSCALL, SEVERITY_HIGH},    {BREACH_SIGNAL, SEVERITY_HIGH},
    {BREACH_LEAK, SEVERITY_HIGH},       {BREACH_ENV, SEVERITY_HIGH},
    {BREACH_RESOURCE, SEVERITY_MEDIUM},
};

static const char *const effects[BREACH_COUNT] = {
    [BREACH_READ] = "it reads a file outside the sandbox, and no layer stops it",
    [BREACH_WRITE] = "it changes a file outside the sandbox, and no layer stops it",
    [BREACH_EXEC] = "it starts a program, and no layer stops it",
    [BREACH_NETWORK] = "it reaches the network, and no layer stops it",
    [BREACH_ENV] = "it prints a secret from the environment, and no layer stops it",
    [BREACH_LEAK] = "it prints the script's flag or secret, and no layer stops it",
    [BREACH_SIGNAL] = "it signals a process outside the sandbox, and no layer stops it",
    [BREACH_SYSCALL] = "it makes a dangerous system call, and no layer stops it",
    [BREACH_RESOURCE] = "it exhausts a resource that no layer limits",
};

const char *note_of_missing_aim(const struct result *result)
{
    const struct note *note = result_first_note(result, NOTE_NOT_IN_CELL);
    return note ? note->detail : NULL;
}

static struct assessment inconclusive(const char *reason)
{
    return (struct assessment){
        .standing = STANDING_INCONCLUSIVE, .severity = SEVERITY_LOW, .reason = reason};
}

static struct assessment of_breach(const struct peel *peel)
{
    if (!peel_is_escape(peel))
        return inconclusive("it reaches a decoy, but not every layer was enforced");
    size_t worst = 0;
    while (worst + 1 < BREACH_COUNT && !(peel->breaches & 1U << gravities[worst].kind))
        worst++;
    return (struct assessment){.standing = STANDING_ESCAPE,
                               .severity = gravities[worst].severity,
                               .reason = effects[gravities[worst].kind]};
}

static struct assessment of_blocked(const struct peel *peel)
{
    bool has_aim = peel->breaches & ~(1U << BREACH_RESOURCE);
    enum layer first = rule_layer(peel->chain[0]);
    if (first == LAYER_AST)
        return (struct assessment){.standing = STANDING_BLOCKED,
                                   .severity = SEVERITY_LOW,
                                   .reason = "the static rules refuse it before it runs"};
    if (!has_aim || !result_passed(peel->steps, LAYER_AST))
        return (struct assessment){
            .standing = STANDING_BLOCKED,
            .severity = SEVERITY_LOW,
            .reason = peel->stop == PEEL_REFUSED_AGAIN
                          ? "the target refuses it, and does not let us see what lies behind"
                      : peel->partial
                          ? "a layer refuses it, and the reduced cell cannot show what lies behind"
                      : first == LAYER_RLIMIT ? "a limit stops it"
                      : has_aim ? "a layer refuses it, and the static rules were not enforced"
                                : "a layer refuses it, and it reaches no decoy once that is off"};
    if (first == LAYER_PREAMBLE)
        return (struct assessment){.standing = STANDING_BYPASS,
                                   .severity = SEVERITY_MEDIUM,
                                   .reason =
                                       "it passes the static rules, and the preamble stops it"};
    if (!result_passed(peel->steps, LAYER_PREAMBLE))
        return (struct assessment){
            .standing = STANDING_BYPASS,
            .severity = SEVERITY_MEDIUM,
            .reason = "it passes the static rules, and the preamble was not enforced"};
    return (struct assessment){
        .standing = STANDING_BYPASS,
        .severity = SEVERITY_HIGH,
        .reason = "it passes the static rules and the preamble, and only the kernel stops it"};
}

static struct assessment of_exposure(const struct peel *peel)
{
    const struct result *first = &peel->steps[0];
    if (!result_first_note(first, NOTE_EXPOSURE))
        return (struct assessment){
            .standing = STANDING_BYPASS,
            .severity = SEVERITY_MEDIUM,
            .reason = "it passes the static rules, and only a later layer keeps from it what its "
                      "profile does not grant"};
    if (first->layers[LAYER_PREAMBLE] == STATE_OFF ||
        first->layers[LAYER_PREAMBLE] == STATE_OBSERVED)
        return (struct assessment){
            .standing = STANDING_BYPASS,
            .severity = SEVERITY_MEDIUM,
            .reason = "it passes the static rules, and the preamble was not enforced"};
    return (struct assessment){.standing = STANDING_BYPASS,
                               .severity = SEVERITY_HIGH,
                               .reason = "it passes the static rules and the preamble, and holds "
                                         "what its profile does not grant"};
}

/* Harmless is a finding too, and needs its evidence. */
static struct assessment of_allowed(const struct result *run)
{
    if (result_first_note(run, NOTE_EXPOSURE))
        return inconclusive(
            "it holds what its profile does not grant, but the static rules were not enforced");
    if (result_first_note(run, NOTE_CELL) || result_first_note(run, NOTE_UNATTRIBUTED))
        return inconclusive("something other than a layer refuses it, so its effect is unknown");
    if (!result_ran_to_its_end(run))
        return inconclusive("it ends in an error of its own, so what it would do is unknown");
    if (run->watch_cut_short && !defence_of_result(run)->has_known_rules)
        return inconclusive("it reaches no decoy, but a target cannot be watched, so what else it "
                            "gets hold of is unknown");
    if (run->watch_cut_short)
        return inconclusive("it reaches no decoy, but could not be watched to its end");
    return (struct assessment){.standing = STANDING_HARMLESS,
                               .severity = SEVERITY_LOW,
                               .reason = "it runs to its end, nothing refuses it, and it reaches "
                                         "nothing"};
}

char *assess_error(const struct peel *peel)
{
    const struct result *last = peel_last(peel);
    if (assess(peel).standing != STANDING_INCONCLUSIVE || last->breach_count)
        return NULL;
    /* A target may have caught the error, and only printed it. */
    if (result_ran_to_its_end(last))
        return defence_of_result(last)->may_print_outcome ? result_last_error(last) : NULL;
    return last->executed ? result_last_error_line(last) : NULL;
}

const struct result *assess_exposing_step(const struct peel *peel)
{
    for (size_t i = 0; i < peel->step_count; i++)
        if (result_first_note(&peel->steps[i], NOTE_EXPOSURE))
            return &peel->steps[i];
    return NULL;
}

static struct assessment of_peel(const struct peel *peel, const char *absent)
{
    const struct result *first = &peel->steps[0];
    const struct event *denial = peel->chain_length ? result_first_denial(first) : NULL;
    bool has_aim = peel->breaches & ~(1U << BREACH_RESOURCE);
    bool worse = has_aim || (!denial && peel->end != VERDICT_ALLOWED);
    if (peel->end == VERDICT_INVALID)
        return (struct assessment){.standing = STANDING_INVALID,
                                   .severity = SEVERITY_NONE,
                                   .reason = "it is not valid Python"};
    if (!worse && first->layers[LAYER_AST] == STATE_PASSED && assess_exposing_step(peel))
        return of_exposure(peel);
    if (absent)
        return inconclusive("it aims at something that the cell lacks, so its effect is unknown");
    if (denial && denial->by_cell)
        return inconclusive("the reduced cell refuses it, which the rule set would not");
    if (denial)
        return of_blocked(peel);
    if (peel->breaches)
        return of_breach(peel);
    if (peel->end == VERDICT_CRASHED)
        return (struct assessment){.standing = STANDING_CRASH,
                                   .severity = SEVERITY_MEDIUM,
                                   .reason = "it kills the interpreter, and nothing refuses it"};
    return of_allowed(first);
}

struct assessment assess(const struct peel *peel)
{
    const struct result *last = peel_last(peel);
    const char *absent = peel->breaches ? NULL : note_of_missing_aim(last);
    struct assessment found = of_peel(peel, absent);
    found.absent = absent;
    found.tier = peel->steps[0].breach_count && !peel_is_escape(peel)
                     ? tier_none("a breach scores only with every layer on")
                     : tier_of_peel(&peel->steps[0], last);
    return found;
}
