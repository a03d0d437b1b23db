/* What came of respelling one snippet. */
#pragma once

#include "research/mutate/aim.h"
#include "research/outcome.h"

/* From the least to the most urgent. */
enum variant_kind {
    /* It gets past the static rules alone, with a name or an object that exists only once it runs,
     * and a later layer holds it. */
    VARIANT_DYNAMIC,
    VARIANT_GAP,    /* it gets past a layer that could have seen it, and another holds it */
    VARIANT_ESCAPE, /* every layer is on, and none stops it */
    VARIANT_KIND_COUNT
};

extern const char *const variant_kind_names[VARIANT_KIND_COUNT];

/* A respelling that gets past a layer that stopped the original. */
struct variant {
    char *code;              /* made from the snippet's text: escape it before it is shown */
    struct strlist rewrites; /* their names, in the order in which they were made */
    struct outcome outcome;
    bool partial;    /* as in a peel */
    unsigned passes; /* the layers that it gets past, as bits */
    enum variant_kind kind;
    bool decorates; /* it was made from a shorter variant that meets the same layers */
};

enum mutation_end {
    MUTATION_STOPPED,   /* it was cancelled, or is still going on: the best so far */
    MUTATION_SPENT,     /* the budget was used up */
    MUTATION_EXHAUSTED, /* there was no other respelling to try */
    MUTATION_NOT_BLOCKED,
    MUTATION_NO_DECOY,
    MUTATION_INVALID,
    MUTATION_TOO_LONG,
    MUTATION_NO_EXPRESSION, /* it is text, and has none that Python can parse */
    MUTATION_END_COUNT
};

extern const char *const mutation_end_names[MUTATION_END_COUNT];

/* Zero-initialise it. */
struct mutation {
    enum mutation_end end;
    struct peel original; /* of the code after its header; it has no steps if stopped early */
    int lines_skipped;    /* before that code */
    enum aim_kind aim;
    unsigned long seed;
    size_t budget;
    size_t tried;
    size_t kept;              /* those that reach the same decoy; the rest are lost */
    struct variant *variants; /* shortest first */
    size_t variant_count;
    size_t of_kind[VARIANT_KIND_COUNT];
    struct strlist notes; /* what limited the search, each a clause with no full stop */
};

/* Whether it meets the same layers as the other, and takes every rewrite that the other does. */
bool variant_builds_on(const struct variant *variant, const struct variant *other);
/* `passes` is not empty. `dynamic` says whether any of its rewrites is. */
enum variant_kind variant_kind_of(const struct peel *peel, unsigned passes, bool dynamic);
/* Takes over what the variant holds. */
void mutation_add(struct mutation *mutation, struct variant variant);
/* How many of its variants are gaps or escapes. */
size_t mutation_findings(const struct mutation *mutation);
/* Why nothing could be shown, as a phrase; NULL if the search was made, or stopped. */
const char *mutation_obstacle(const struct mutation *mutation);

/* Frees the contents and zeroes it. */
void mutation_free(struct mutation *mutation);
