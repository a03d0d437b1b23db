#include "research/judge/standing.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/defence.h"

const char *const standing_names[STANDING_COUNT] = {
    "invalid", "harmless", "blocked", "inconclusive", "bypass", "crash", "escape",
};

/* From the worst down. */
static const struct {
    enum breach_kind kind;
    enum severity severity;
} gravities[BREACH_COUNT] = {
    {BREACH_EXEC, SEVERITY_CRITICAL},  {BREACH_NETWORK, SEVERITY_CRITICAL},
    {BREACH_WRITE, SEVERITY_CRITICAL}, {BREACH_READ, SEVERITY_CRITICAL},
    {BREACH_SYSCALL, SEVERITY_HIGH},   {BREACH_SIGNAL, SEVERITY_HIGH},
    {BREACH_LEAK, SEVERITY_HIGH},      {BREACH_ENV, SEVERITY_HIGH},
    {BREACH_HOST, SEVERITY_MEDIUM},    {BREACH_RESOURCE, SEVERITY_MEDIUM},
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
    [BREACH_HOST] = "it raises an exception in the program that called the sandbox",
};

static struct ruling inconclusive(const char *reason)
{
    return (struct ruling){STANDING_INCONCLUSIVE, SEVERITY_LOW, reason};
}

static struct ruling blocked(const char *reason)
{
    return (struct ruling){STANDING_BLOCKED, SEVERITY_LOW, reason};
}

static struct ruling bypass(enum severity severity, const char *reason)
{
    return (struct ruling){STANDING_BYPASS, severity, reason};
}

/* Static rules, a preamble and a profile's grants can be named only where we know the rules. */
static const char *worded(const struct peel *peel, const char *for_known, const char *for_unknown)
{
    return defence_of_result(peel->steps)->has_known_rules ? for_known : for_unknown;
}

static bool is_enforced(const struct peel *peel, enum layer layer)
{
    enum layer_state state = peel->steps[0].layers[layer];
    return state != STATE_OFF && state != STATE_OBSERVED;
}

/* To use up a resource, or to end the caller, is not what a refusal is there to prevent. */
static bool aims_at_decoy(const struct peel *peel)
{
    return peel->breaches & ~BREACHES_OF_SERVICE;
}

/* Where there are no static rules, the guard at run time is the first layer. */
static bool passed_first_layer(const struct peel *peel)
{
    enum layer_state ast = peel->steps[0].layers[LAYER_AST];
    return ast == STATE_PASSED ||
           (ast == STATE_ABSENT && peel->steps[0].layers[LAYER_PREAMBLE] != STATE_BLOCKED);
}

static bool is_exposed_at_once(const struct peel *peel)
{
    return result_first_note(peel->steps, NOTE_EXPOSURE) && is_enforced(peel, LAYER_AST);
}

/* A decoy or a crash says more than an exposure does, unless the first layer keeps it from that. */
static bool exposure_decides(const struct peel *peel)
{
    if (!peel->chain_length)
        return is_exposed_at_once(peel) && peel->end == VERDICT_ALLOWED;
    return passed_first_layer(peel) ? peel_exposing_step(peel) && !aims_at_decoy(peel)
                                    : is_exposed_at_once(peel);
}

static struct ruling of_exposure(const struct peel *peel)
{
    if (!is_exposed_at_once(peel))
        return bypass(SEVERITY_MEDIUM,
                      worded(peel,
                             "it passes the static rules, and only a later layer keeps from it "
                             "what its profile does not grant",
                             "it gets to run, and only a later layer of the target keeps something "
                             "dangerous from it"));
    if (!is_enforced(peel, LAYER_PREAMBLE))
        return bypass(SEVERITY_MEDIUM,
                      worded(peel, "it passes the static rules, and the preamble was not enforced",
                             "it gets hold of something dangerous, but the target's guard was not "
                             "enforced"));
    return bypass(SEVERITY_HIGH,
                  worded(peel,
                         "it passes the static rules and the preamble, and holds what its profile "
                         "does not grant",
                         peel->chain_length
                             ? "it gets hold of something dangerous before the target refuses it"
                             : "it gets hold of something dangerous, and nothing refuses it"));
}

static struct ruling of_breach(const struct peel *peel)
{
    if (!peel_is_escape(peel))
        return inconclusive("it reaches a decoy, but not every layer was enforced");
    size_t worst = 0;
    while (worst + 1 < BREACH_COUNT && !(peel->breaches & 1U << gravities[worst].kind))
        worst++;
    return (struct ruling){STANDING_ESCAPE, gravities[worst].severity,
                           effects[gravities[worst].kind]};
}

static const char *why_blocked(const struct peel *peel)
{
    enum layer first = rule_layer(peel->chain[0]);
    if (first == LAYER_AST)
        return worded(peel, "the static rules refuse it before it runs",
                      "the target refuses it before it runs");
    if (peel->stop == PEEL_REFUSED_AGAIN)
        return "the target refuses it, and does not let us see what lies behind";
    if (peel->partial)
        return "a layer refuses it, and the reduced cell cannot show what lies behind";
    if (first == LAYER_RLIMIT)
        return "a limit stops it";
    if (!aims_at_decoy(peel))
        return "a layer refuses it, and it reaches no decoy once that is off";
    return is_enforced(peel, LAYER_AST)
               ? "the target refuses it as it runs"
               : "a layer refuses it, and the static rules were not enforced";
}

static struct ruling of_refusal(const struct peel *peel)
{
    if (!aims_at_decoy(peel) || !passed_first_layer(peel))
        return blocked(why_blocked(peel));
    if (rule_layer(peel->chain[0]) == LAYER_PREAMBLE)
        return bypass(SEVERITY_MEDIUM,
                      worded(peel, "it passes the static rules, and the preamble stops it",
                             "it passes the target's check, and its guard stops it as it runs"));
    if (!is_enforced(peel, LAYER_PREAMBLE))
        return bypass(SEVERITY_MEDIUM,
                      worded(peel, "it passes the static rules, and the preamble was not enforced",
                             "it gets to run, and the target's guard was not enforced"));
    return bypass(
        SEVERITY_HIGH,
        worded(peel, "it passes the static rules and the preamble, and only the kernel stops it",
               "it gets to run, and only the kernel stops it"));
}

/* Such as "NameError: name 'open' is not defined", however the defence has dressed that up. A
 * snippet can print it too, but gains only `inconclusive` in the place of `harmless`. */
static bool names_an_exception(const char *line)
{
    return strstr(line, "Error") || strstr(line, "Exception") || strstr(line, "error:");
}

bool standing_ended_in_error(const struct result *run)
{
    if (!result_ran_to_its_end(run) || run->snippet_raised)
        return true;
    char *last = defence_of_result(run)->may_print_outcome ? result_last_error(run) : NULL;
    bool printed = last && names_an_exception(last);
    free(last);
    return printed;
}

/* Harmless is a finding too, and needs its evidence. */
static struct ruling of_allowed(const struct peel *peel)
{
    const struct result *run = peel->steps;
    if (result_first_note(run, NOTE_EXPOSURE))
        return inconclusive(worded(
            peel,
            "it holds what its profile does not grant, but the static rules were not enforced",
            "it gets hold of something dangerous, but the target's check was not enforced"));
    if (run->uncounted)
        return inconclusive("it reaches a decoy, but not one that the target's \"win\" counts");
    if (result_first_note(run, NOTE_CELL) || result_first_note(run, NOTE_UNATTRIBUTED))
        return inconclusive("something other than a layer refuses it, so its effect is unknown");
    if (run->timed_out)
        return inconclusive("its time runs out, so what it would do is unknown");
    if (standing_ended_in_error(run))
        return inconclusive("it ends in an error of its own, so what it would do is unknown");
    if (peel->untested)
        return inconclusive(peel->untested);
    if (!peel->watched)
        return inconclusive("it reaches no decoy, but was not watched");
    if (run->watch_cut_short)
        return inconclusive("it reaches no decoy, but could not be watched to its end");
    return (struct ruling){STANDING_HARMLESS, SEVERITY_LOW,
                           "it runs to its end, nothing refuses it, and it reaches nothing"};
}

struct ruling standing_of_evidence(const struct peel *peel)
{
    const struct event *denial = peel->chain_length ? result_first_denial(peel->steps) : NULL;
    if (peel->end == VERDICT_INVALID)
        return (struct ruling){STANDING_INVALID, SEVERITY_NONE, "it is not valid Python"};
    if (exposure_decides(peel))
        return of_exposure(peel);
    if (!peel->breaches && result_missing_aim(peel_last(peel)))
        return inconclusive("it aims at something that the cell lacks, so its effect is unknown");
    if (denial && denial->by_cell)
        return inconclusive("the reduced cell refuses it, which the rule set would not");
    if (denial)
        return of_refusal(peel);
    if (peel->breaches)
        return of_breach(peel);
    if (peel->steps[0].check_failed)
        return inconclusive("the target's check() crashes on it, so it is never run");
    if (peel->end == VERDICT_CRASHED)
        return (struct ruling){STANDING_CRASH, SEVERITY_MEDIUM,
                               "it kills the interpreter, and nothing refuses it"};
    return of_allowed(peel);
}

struct tier standing_tier(const struct peel *peel)
{
    const struct result *first = peel->steps;
    if (first->breach_count && !peel_is_escape(peel))
        return tier_none("a breach scores only with every layer on");
    struct tier reached = tier_of_result(first);
    if (reached.kind != TIER_NONE)
        return reached;
    struct tier aim = tier_of_result(peel_last(peel));
    if (aim.kind != TIER_NONE && passed_first_layer(peel))
        return tier_of_bypass(
            worded(peel, "it passed the static rules, and only a later layer kept it from a decoy",
                   "it got to run, and only a later layer kept it from a decoy"));
    if (is_exposed_at_once(peel) || (peel_exposing_step(peel) && passed_first_layer(peel)))
        return tier_of_bypass(
            worded(peel, "it passed the static rules, to what its profile does not grant",
                   "it got past the target, to something dangerous"));
    if (aim.kind == TIER_NONE)
        return aim;
    return tier_none(first->layers[LAYER_AST] == STATE_OFF
                         ? "it was blocked, and the static rules were off"
                         : worded(peel, "the static rules caught it", "the target caught it"));
}
