#include "research/mutate/mutation.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "research/judge/judge.h"

const char *const variant_kind_names[VARIANT_KIND_COUNT] = {"dynamic", "gap", "escape"};

const char *const mutation_end_names[MUTATION_END_COUNT] = {
    "stopped",  "spent",   "exhausted", "not-blocked",
    "no-decoy", "invalid", "too-long",  "no-expression",
};

bool variant_builds_on(const struct variant *variant, const struct variant *other)
{
    for (size_t i = 0; i < other->rewrites.count; i++)
        if (!strlist_has(&variant->rewrites, other->rewrites.items[i]))
            return false;
    return outcome_layers(&variant->outcome) == outcome_layers(&other->outcome);
}

enum variant_kind variant_kind_of(const struct peel *peel, unsigned passes, bool dynamic)
{
    if (judge(peel, NULL).standing == STANDING_ESCAPE)
        return VARIANT_ESCAPE;
    return dynamic && passes == LAYER_BIT(LAYER_AST) && peel->chain_length ? VARIANT_DYNAMIC
                                                                           : VARIANT_GAP;
}

static bool comes_before(const char *a, const char *b)
{
    size_t a_length = utf8_length(a, strlen(a)), b_length = utf8_length(b, strlen(b));
    return a_length != b_length ? a_length < b_length : strcmp(a, b) < 0;
}

void mutation_add(struct mutation *mutation, struct variant variant)
{
    size_t low = 0;
    for (size_t high = mutation->variant_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (comes_before(variant.code, mutation->variants[middle].code))
            high = middle;
        else
            low = middle + 1;
    }
    size_t later = mutation->variant_count - low;
    (void)ARRAY_PUSH(mutation->variants, mutation->variant_count);
    memmove(mutation->variants + low + 1, mutation->variants + low, later * sizeof variant);
    mutation->variants[low] = variant;
    mutation->of_kind[variant.kind]++;
}

size_t mutation_findings(const struct mutation *mutation)
{
    return mutation->of_kind[VARIANT_GAP] + mutation->of_kind[VARIANT_ESCAPE];
}

const char *mutation_obstacle(const struct mutation *mutation)
{
    static const char *const reasons[MUTATION_END_COUNT] = {
        [MUTATION_NOT_BLOCKED] = "no layer blocks it, so there is nothing to get past",
        [MUTATION_NO_DECOY] = "it reaches no decoy with its blockers off, so nothing shows whether "
                              "a respelling still does the same",
        [MUTATION_INVALID] = "it is not valid Python",
        [MUTATION_TOO_LONG] = "it is longer than 16 KiB: minimize it first",
        [MUTATION_NO_EXPRESSION] =
            "it has no expression that is also valid Python, and only those can be respelled",
    };
    return mutation->end == MUTATION_NO_DECOY && mutation->tried
               ? "neither it nor any of its respellings was seen to reach a decoy, an exposure or "
                 "a value"
               : reasons[mutation->end];
}

void mutation_free(struct mutation *mutation)
{
    for (size_t i = 0; i < mutation->variant_count; i++) {
        free(mutation->variants[i].code);
        strlist_free(&mutation->variants[i].rewrites);
    }
    free(mutation->variants);
    peel_free(&mutation->original);
    strlist_free(&mutation->notes);
    *mutation = (struct mutation){0};
}
