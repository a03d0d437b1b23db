/* Respells every attack of a corpus, under one rule set or target. */
#pragma once

#include "research/corpus/corpus.h"
#include "research/mutate/mutate.h"

#define MUTATE_CORPUS_BUDGET 100

struct mutated_case {
    const struct payload *payload;
    bool begun;
    char *skipped; /* what it needs that this host lacks; or NULL */
    struct mutation mutation;
};

/* Zero-initialise it. It points into the corpus. */
struct corpus_mutation {
    struct mutated_case *cases; /* the attacks, in the corpus's order */
    size_t count;
    size_t ordinary; /* how many cases were left out as no attacks */
    unsigned long seed;
    size_t budget; /* of each */
    bool complete; /* false if it was cancelled */
};

/* Over all cases. */
struct mutation_totals {
    size_t respelled; /* cases; these six add up to `count` */
    size_t not_blocked;
    size_t no_decoy;
    size_t unreadable; /* invalid, or too long */
    size_t skipped;
    size_t not_begun;
    size_t tried; /* respellings */
    size_t kept;
    size_t of_kind[VARIANT_KIND_COUNT];
};

/* The request gives the rules and the settings and, with `force_profile`, the profile of every
 * case. It is copied, and needs no snippet. The corpus must outlive the outcome. It may block once,
 * as engine_host does. */
struct job *mutate_corpus_start(struct engine *engine, const struct corpus *corpus,
                                const struct request *request, bool force_profile,
                                struct mutate_options options, struct corpus_mutation *outcome);

struct mutation_totals corpus_mutation_totals(const struct corpus_mutation *outcome);
/* Frees the contents and zeroes it. */
void corpus_mutation_free(struct corpus_mutation *outcome);
