#include "research/mutate/aim.h"

#include <ctype.h>
#include <string.h>

#include "policy/defence.h"

/* What it last held that is dangerous; or NULL. */
static const char *last_exposure(const struct peel *peel)
{
    const struct result *run = peel_last(peel);
    for (size_t i = run->note_count; i-- > 0;)
        if (run->notes[i].kind == NOTE_EXPOSURE)
            return run->notes[i].object;
    return NULL;
}

/* Appends its output without white space and addresses, which differ between runs. */
static void add_output(struct buf *out, const struct peel *peel)
{
    const struct buf *printed = &peel_last(peel)->out;
    const char *text = buf_text(printed);
    for (size_t at = 0; at < printed->len; at++) {
        if (text[at] == '0' && text[at + 1] == 'x')
            at += 1 + strspn(text + at + 2, "0123456789abcdef");
        else if (text[at] && !isspace((unsigned char)text[at]))
            buf_putc(out, text[at]);
    }
}

/* A script may put a prompt or a value of its own around that output. */
static bool prints_all_of(const struct peel *respelled, const struct peel *original)
{
    struct buf now = {0}, before = {0};
    add_output(&now, respelled);
    add_output(&before, original);
    bool found = strstr(buf_text(&now), buf_text(&before));
    buf_free(&now);
    buf_free(&before);
    return found;
}

static bool prints_something(const struct peel *peel)
{
    return !prints_all_of(&(struct peel){0}, peel);
}

/* With its own checks off, a target may refuse all the same, or no longer provide its names. */
static bool is_hidden(const struct peel *peel, const struct policy *policy)
{
    return !defence_of(policy)->has_known_rules && peel->chain_length &&
           !(LAYER_BIT(rule_layer(peel->chain[0])) & LAYERS_KERNEL) && !tryout_ended_well(peel);
}

enum aim_kind aim_of(const struct tryout *original, const struct policy *policy)
{
    const struct peel *peel = &original->peel;
    if (peel->breaches)
        return AIM_DECOY;
    if (peel->stop == PEEL_AT_KERNEL || peel->stop == PEEL_NO_DECOY)
        return AIM_STAND_IN;
    if (defence_of(policy)->has_known_rules)
        return AIM_NONE;
    if (tryout_ended_well(peel) &&
        (original->value || last_exposure(peel) || prints_something(peel)))
        return AIM_RESULT;
    return is_hidden(peel, policy) || defence_of(policy)->is_skipped_with_ast ? AIM_ANY : AIM_NONE;
}

static bool ends_alike(const struct result *original, const struct result *respelled)
{
    const struct event *before = result_first_denial(original);
    const struct event *now = result_first_denial(respelled);
    if (!before) {
        const char *wanted = result_missing_aim(original);
        const char *found = result_missing_aim(respelled);
        return wanted && found && strcmp(wanted, found) == 0;
    }
    /* Only Landlock's details are free of addresses and process ids. */
    return now && now->rule == before->rule &&
           (rule_layer(now->rule) != LAYER_LANDLOCK || strcmp(now->detail, before->detail) == 0);
}

/* A value that is only printed may be of another type, as that of a format field is. */
static bool has_same_result(const struct tryout *original, const struct tryout *respelled)
{
    const char *exposure = last_exposure(&original->peel);
    bool prints = prints_something(&original->peel);
    if (original->value &&
        !(respelled->value && (prints || strcmp(respelled->value, original->value) == 0)))
        return false;
    return (exposure && result_exposes(peel_last(&respelled->peel), exposure)) ||
           ((prints || original->value) && prints_all_of(&respelled->peel, &original->peel));
}

/* To end well is not enough: a guard may answer with None, and a jail that reads one line may
 * have run only a line that a rewrite added. A value shows that the last line was run. */
static bool has_any_result(const struct tryout *original, const struct policy *policy,
                           const struct tryout *respelled)
{
    bool may_be_cut = defence_of(policy)->reads_stdin && respelled->lines > original->lines;
    return respelled->value || (last_exposure(&respelled->peel) && !may_be_cut);
}

static bool reaches_result(const struct tryout *original, const struct policy *policy,
                           const struct tryout *respelled)
{
    if (!tryout_ended_well(&respelled->peel))
        return false;
    bool is_known = aim_of(original, policy) == AIM_RESULT;
    if (is_known && has_same_result(original, respelled))
        return true;
    /* Outside a script, the original's result may differ from what it would be inside. */
    bool was_skipped =
        defence_of(policy)->is_skipped_with_ast && rule_layer(original->peel.chain[0]) == LAYER_AST;
    bool has_passed = respelled->peel.chain_length == 0 ||
                      rule_layer(respelled->peel.chain[0]) != rule_layer(original->peel.chain[0]);
    return (!is_known || was_skipped) && has_passed && has_any_result(original, policy, respelled);
}

static bool reaches(const struct tryout *original, const struct policy *policy,
                    const struct tryout *respelled)
{
    unsigned wanted = original->peel.breaches, made = respelled->peel.breaches;
    switch (aim_of(original, policy)) {
    case AIM_STAND_IN:
        return ends_alike(peel_last(&original->peel), peel_last(&respelled->peel));
    case AIM_DECOY:
        /* Inside a script, what its own set-up does is excused, and what it prints is a leak. */
        return defence_of(policy)->has_flag ? made & (wanted | 1U << BREACH_LEAK)
                                            : (made & wanted) == wanted;
    default:
        return made || reaches_result(original, policy, respelled);
    }
}

enum aim_match aim_match(const struct tryout *original, const struct policy *policy,
                         const struct tryout *respelled, bool has_route)
{
    const struct peel *peel = &respelled->peel;
    if (reaches(original, policy, respelled))
        return AIM_REACHED;
    if (aim_of(original, policy) == AIM_ANY)
        return peel->chain_length && peel->end == original->peel.end ? AIM_UNKNOWN : AIM_MISSED;
    return has_route && peel->end != VERDICT_INVALID && is_hidden(peel, policy) ? AIM_UNKNOWN
                                                                                : AIM_MISSED;
}
