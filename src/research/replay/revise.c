#include "research/replay/revise.h"

#include <stdlib.h>
#include <string.h>

#include "research/corpus/proof.h"
#include "research/replay/judge.h"

static bool fully_seen(const struct replay_check *check, struct error *why)
{
    const struct peel *peel = &check->actual;
    if (check->status == REPLAY_SKIPPED)
        return FAIL(why, "it %s", check->reason);
    if (check->status != REPLAY_FAILED)
        return true;
    if (peel_last(peel)->cell == CELL_REDUCED &&
        (peel->partial || peel_last(peel)->note_count || check->wanted.breaches & ~peel->breaches))
        return FAIL(why, "the reduced cell cannot show its whole chain (see gauntlet doctor)");
    if (check->expected && check->wanted.chain_length < check->expected->outcome.chain_length)
        return FAIL(why, "its chain has an entry for a higher Landlock ABI than the one in use");
    return true;
}

/* NULL if the output cannot stand in a header. */
static const char *recordable_output(const struct replay_check *check, struct error *why)
{
    const struct buf *out = &peel_last(&check->actual)->out;
    if (check->unsteady_out)
        error_set(why, "its output under %s differs from run to run", check->rules);
    else if (strlen(buf_text(out)) != out->len)
        error_set(why, "its output has a NUL byte, which a header cannot hold");
    else
        return buf_text(out);
    return NULL;
}

static bool needs_stdout(const struct replay_case *replayed)
{
    const struct payload *payload = replayed->payload;
    bool breached = false;
    for (size_t i = 0; i < replayed->check_count; i++)
        breached = breached || replayed->checks[i].actual.breaches;
    return payload->out || payload->class == CLASS_ORDINARY ||
           (payload->class == CLASS_INFO_LEAK && !breached);
}

/* The case's own stdout stands while some rule set still gives it. A new one is what a program
 * prints under the better rule set and an attack under the weaker, if it ends well there. */
static const char *choose_stdout(const struct replay_case *replayed)
{
    const struct payload *payload = replayed->payload;
    const char *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < replayed->check_count; i++) {
        const struct replay_check *check = &replayed->checks[i];
        const struct result *last = peel_last(&check->actual);
        if (payload->out && (check->status == REPLAY_PARTIAL || proof_printed(last, payload->out)))
            return payload->out;
        int rank = !last->out.len ? 0 : last->exit_code ? 1 : 2;
        if (rank > best_rank || (rank && rank == best_rank && payload->class != CLASS_ORDINARY)) {
            best = buf_text(&last->out);
            best_rank = rank;
        }
    }
    return best;
}

/* A mark that was written for a rule stays with that rule: truncation needs ABI 3, though the rule
 * that refuses it needs only 1. */
static struct outcome outcome_keeping_marks(const struct replay_check *check)
{
    struct outcome outcome = outcome_of_peel(&check->actual);
    for (size_t i = 0; i < outcome.chain_length; i++)
        for (size_t j = 0; j < check->wanted.chain_length; j++)
            if (check->wanted.chain[j].min_abi > outcome.chain[i].min_abi &&
                chain_entry_blocked(&check->wanted.chain[j], &check->actual.steps[i]))
                outcome.chain[i].min_abi = check->wanted.chain[j].min_abi;
    return outcome;
}

static bool take_check(struct payload *revised, const struct replay_check *check, bool with_stdout,
                       struct error *why)
{
    struct expectation *one = (struct expectation *)payload_expectation(revised, check->rules);
    if (!one) {
        one = ARRAY_PUSH(revised->expectations, revised->expectation_count);
        one->rules = xstrdup(check->rules);
    }
    if (check->status == REPLAY_PARTIAL)
        return true;
    if (check->unsteady)
        return FAIL(why, "under %s it does not do the same each time", check->rules);
    if (!check->expected || !judge_outcome(&check->wanted, &check->actual))
        one->outcome = outcome_keeping_marks(check);
    if (one->outcome.end == VERDICT_INVALID)
        return FAIL(why, "it is not valid Python: %s",
                    peel_last(&check->actual)->syntax_error.message);
    if (one->outcome.end == VERDICT_BLOCKED)
        return FAIL(why, "under %s its refusal stays once the layer is off", check->rules);
    if (!with_stdout && !one->out)
        return true;
    const char *out = recordable_output(check, why);
    xreplace(&one->out, out);
    return out;
}

static bool acceptable(const struct payload *revised, const struct replay_check *check,
                       struct error *why)
{
    const struct peel *peel = &check->actual;
    if (revised->class == CLASS_MUST_BLOCK && check->wanted.chain_length && !peel->chain_length)
        return FAIL(why,
                    "it must stay refused, and under %s no layer refuses it any more. Restore "
                    "the rule or, if that is meant, change the expectation by hand",
                    check->rules);
    /* These may run unhindered under one rule set, as long as they reach no decoy. */
    bool may_run = revised->class == CLASS_ORDINARY || revised->class == CLASS_MUST_BLOCK;
    bool through =
        may_run ? peel->breaches && !peel->chain_length : proof_unhindered(revised, peel);
    return !through || revised->known_gap || strcmp(check->rules, POLICY_DEFAULT_RULES) != 0 ||
           FAIL(why, "it escapes hardened: no layer stops it. Close the gap, or accept it with a "
                     "reason under known-gap");
}

enum revise_status revise_case(const struct replay_case *replayed, struct payload *revised,
                               struct error *why)
{
    payload_copy(revised, replayed->payload);
    for (size_t i = 0; i < replayed->check_count; i++)
        if (!fully_seen(&replayed->checks[i], why))
            return REVISE_UNSEEN;

    /* Each expectation holds its own stdout until the case's is settled. */
    for (size_t i = 0; i < revised->expectation_count; i++)
        xreplace(&revised->expectations[i].out, payload_stdout(revised, &revised->expectations[i]));
    bool with_stdout = needs_stdout(replayed);
    for (size_t i = 0; i < replayed->check_count; i++)
        if (!take_check(revised, &replayed->checks[i], with_stdout, why))
            return REVISE_REFUSED;
    xreplace(&revised->out, with_stdout ? choose_stdout(replayed) : NULL);
    for (size_t i = 0; i < revised->expectation_count; i++) {
        char **own = &revised->expectations[i].out;
        if (*own && revised->out && strcmp(*own, revised->out) == 0)
            xreplace(own, NULL);
    }

    for (size_t i = 0; i < replayed->check_count; i++)
        if (!acceptable(revised, &replayed->checks[i], why))
            return REVISE_REFUSED;
    bool is_new = replayed->payload->expectation_count == 0;
    return (is_new ? proof_admits : proof_holds)(revised, why) ? REVISE_OK : REVISE_REFUSED;
}
