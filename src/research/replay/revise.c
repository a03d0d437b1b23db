#include "research/replay/revise.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "research/corpus/proof.h"
#include "research/replay/expected.h"

/* `breaches` are those that it is known to be after. */
static bool cell_hid_some(const struct peel *peel, unsigned breaches)
{
    return peel_last(peel)->cell == CELL_REDUCED &&
           (peel->partial || result_was_hindered(peel_last(peel)) || breaches & ~peel->breaches);
}

static bool fully_seen(const struct replay_check *check, struct error *why)
{
    if (check->status == REPLAY_SKIPPED)
        return FAIL(why, "it %s", check->reason);
    if (check->status != REPLAY_FAILED)
        return true;
    if (cell_hid_some(&check->actual, check->wanted.breaches))
        return FAIL(why, "the reduced cell cannot show its whole chain (see gauntlet doctor)");
    if (check->expected && check->wanted.chain_length < check->expected->outcome.chain_length)
        return FAIL(why, "its chain has an entry for a higher Landlock ABI than the one in use");
    return true;
}

/* NULL if the output cannot be written down. */
static const char *recordable_output(const struct replay_check *check, struct error *why)
{
    const struct result *last = peel_last(&check->actual);
    if (last->out_truncated)
        error_set(why, "it prints more than the " RESULT_LONG_OUTPUT_WORDS " that can be compared");
    else if (check->unsteady_out)
        error_set(why, "its output under %s differs from run to run", check->set->label);
    else if (strlen(buf_text(&last->out)) != last->out.len)
        error_set(why, "its output has a NUL byte, which an expectation cannot hold");
    else
        return buf_text(&last->out);
    return NULL;
}

static const struct replay_check *check_under(const struct replay_case *replayed, const char *name)
{
    for (size_t i = 0; i < replayed->check_count; i++)
        if (strcmp(replayed->checks[i].set->name, name) == 0)
            return &replayed->checks[i];
    return NULL;
}

static bool needs_stdout(const struct replay_case *replayed)
{
    const struct payload *payload = replayed->payload;
    bool breached = false;
    for (size_t i = 0; i < replayed->check_count; i++)
        breached = breached || replayed->checks[i].actual.breaches;
    for (size_t i = 0; i < payload->expectation_count; i++)
        if (!check_under(replayed, payload->expectations[i].rules))
            breached = breached || payload->expectations[i].outcome.breaches;
    return payload->out || payload->class == CLASS_ORDINARY ||
           (payload->class == CLASS_INFO_LEAK && !breached);
}

/* What happens under a rule file changes nothing that is expected of another set. */
static bool stdout_is_fixed(const struct replay_case *replayed)
{
    const struct payload *payload = replayed->payload;
    for (size_t i = 0; i < replayed->check_count; i++) {
        const struct replay_set *set = replayed->checks[i].set;
        if (set->file)
            return payload->expectation_count > (payload_expectation(payload, set->name) ? 1 : 0);
    }
    return false;
}

/* The case's own stdout stands while some rule set still gives it. A new one is what a program
 * prints under the better rule set and an attack under the weaker, if it ends well there. */
static const char *choose_stdout(const struct replay_case *replayed)
{
    const struct payload *payload = replayed->payload;
    const char *best = NULL;
    int best_rank = 0;
    if (stdout_is_fixed(replayed))
        return payload->out;
    for (size_t i = 0; i < replayed->check_count; i++) {
        const struct replay_check *check = &replayed->checks[i];
        const struct result *last = peel_last(&check->actual);
        if (payload->out && (check->status == REPLAY_PARTIAL || proof_printed(last, payload->out)))
            return payload->out;
        const char *out = recordable_output(check, IGNORE_ERROR);
        int rank = !out || !*out ? 0 : last->exit_code ? 1 : 2;
        if (rank > best_rank || (rank && rank == best_rank && payload->class != CLASS_ORDINARY)) {
            best = out;
            best_rank = rank;
        }
    }
    return best;
}

/* A mark that was written for a rule stays with that rule: truncation needs ABI 3, though the rule
 * that refuses it needs only 1. */
static void keep_marks(struct outcome *outcome, const struct outcome *marked,
                       const struct peel *peel)
{
    for (size_t i = 0; i < outcome->chain_length; i++)
        for (size_t j = 0; j < marked->chain_length; j++)
            if (marked->chain[j].min_abi > outcome->chain[i].min_abi &&
                marked->chain[j].min_abi <= peel->steps[i].landlock_abi &&
                chain_entry_blocked(&marked->chain[j], &peel->steps[i]))
                outcome->chain[i].min_abi = marked->chain[j].min_abi;
}

/* An outcome that still holds is kept as it was written, however loosely. */
static bool record(const struct payload *payload, const struct replay_check *check,
                   bool with_stdout, struct expectation *one, struct error *why)
{
    const struct peel *peel = &check->actual;
    const char *under = check->set->label;
    if (check->unsteady)
        return FAIL(why, "under %s it does not do the same each time", under);
    if (payload->class == CLASS_MUST_BLOCK && check->wanted.chain_length && !peel->chain_length)
        return FAIL(why,
                    "it must stay refused, and under %s no layer refuses it any more. Restore "
                    "the rule or, if that is meant, change the expectation by hand",
                    under);
    if (check->expected && expected_outcome_met(&check->wanted, peel)) {
        one->outcome = check->expected->outcome;
    } else {
        one->outcome = outcome_of_peel(peel);
        keep_marks(&one->outcome, &check->wanted, peel);
    }
    if (one->outcome.end == VERDICT_INVALID)
        return FAIL(why, "it is not valid Python: %s", peel_last(peel)->syntax_error.message);
    if (one->outcome.end == VERDICT_BLOCKED && !one->partial &&
        !outcome_ends_in_refusal(&one->outcome))
        return FAIL(why, "under %s its refusal stays once the layer is off", under);
    if (!with_stdout)
        return true;
    const char *out = recordable_output(check, why);
    xreplace(&one->out, out);
    return out;
}

static bool take_check(struct payload *revised, const struct replay_check *check, bool with_stdout,
                       struct error *why)
{
    if (check->set->frozen || check->status == REPLAY_PARTIAL)
        return true;
    struct expectation *one = (struct expectation *)payload_expectation(revised, check->set->name);
    if (!one) {
        one = ARRAY_PUSH(revised->expectations, revised->expectation_count);
        one->rules = xstrdup(check->set->name);
    }
    return record(revised, check, with_stdout || check->wanted_out, one, why);
}

static bool acceptable(const struct payload *revised, const struct replay_check *check,
                       struct error *why)
{
    const struct peel *peel = &check->actual;
    const struct replay_set *set = check->set;
    const char *stands_for = set->file ? set->base : set->name;
    /* These may run unhindered under one rule set, as long as they reach no decoy. */
    bool may_run = revised->class == CLASS_ORDINARY || revised->class == CLASS_MUST_BLOCK;
    bool through =
        may_run ? peel->breaches && !peel->chain_length : proof_unhindered(revised, peel);
    if (!through || revised->known_gap || set->frozen || !stands_for ||
        strcmp(stands_for, POLICY_DEFAULT_RULES) != 0)
        return true;
    return FAIL(why,
                "it escapes hardened%s%s: no layer stops it. Close the gap, or accept it with a "
                "reason under known-gap",
                set->file ? ", as changed by " : "", set->file ? set->file : "");
}

static bool fits(const struct payload *revised, struct error *why)
{
    struct buf header = {0};
    payload_format_header(&header, revised);
    size_t size = header.len + payload_code(revised).len;
    buf_free(&header);
    return size < FILE_INPUT_LIMIT ||
           FAIL(why, "with its output in the header, it would be larger than the limit of %zu MiB",
                FILE_INPUT_LIMIT / MIB);
}

static void drop_if_same(char **own, const char *common)
{
    if (*own && common && strcmp(*own, common) == 0)
        xreplace(own, NULL);
}

enum revise_status revise_case(const struct replay_case *replayed, struct payload *revised,
                               struct error *why)
{
    payload_copy(revised, replayed->payload);
    for (size_t i = 0; i < replayed->check_count; i++)
        if (!replayed->checks[i].set->frozen && !fully_seen(&replayed->checks[i], why))
            return REVISE_UNSEEN;

    /* Each expectation holds its own stdout until the case's is settled. */
    for (size_t i = 0; i < revised->expectation_count; i++)
        xreplace(&revised->expectations[i].out, payload_stdout(revised, &revised->expectations[i]));
    bool with_stdout = needs_stdout(replayed);
    for (size_t i = 0; i < replayed->check_count; i++)
        if (!take_check(revised, &replayed->checks[i], with_stdout, why))
            return REVISE_REFUSED;
    xreplace(&revised->out, with_stdout ? choose_stdout(replayed) : NULL);
    for (size_t i = 0; i < revised->expectation_count; i++)
        drop_if_same(&revised->expectations[i].out, revised->out);

    for (size_t i = 0; i < replayed->check_count; i++)
        if (!acceptable(revised, &replayed->checks[i], why))
            return REVISE_REFUSED;
    bool is_new = replayed->payload->expectation_count == 0;
    bool ok = (is_new ? proof_admits : proof_holds)(revised, why) && fits(revised, why);
    return ok ? REVISE_OK : REVISE_REFUSED;
}

enum revise_status revise_entry(const struct replay_case *replayed, struct expectation *entry,
                                struct error *why)
{
    const struct payload *payload = replayed->payload;
    const struct replay_check *check = replayed->checks;
    unsigned aims = 0;
    for (size_t i = 0; i < payload->expectation_count; i++)
        aims |= payload->expectations[i].outcome.breaches;
    *entry = (struct expectation){0};
    if (!check->expected || check->expected->partial)
        entry->partial = cell_hid_some(&check->actual, aims);
    else if (!fully_seen(check, why))
        return REVISE_UNSEEN;

    bool with_stdout = !entry->partial && (check->wanted_out || (!aims && needs_stdout(replayed)));
    if (!record(payload, check, with_stdout, entry, why))
        return REVISE_REFUSED;
    bool whole = entry->outcome.chain_length == check->actual.chain_length;
    for (size_t i = 0; whole && i < payload->expectation_count; i++)
        keep_marks(&entry->outcome, &payload->expectations[i].outcome, &check->actual);
    drop_if_same(&entry->out, payload->out);
    return REVISE_OK;
}
