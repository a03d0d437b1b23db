/* What a peel came to, or is expected to: the part of it that a payload's header records. */
#pragma once

#include "research/peel.h"

#define RULE_ANY RULE_COUNT
#define OUTCOME_NAME_LIMIT 127

/* LAYER[:RULE][@MIN_LANDLOCK_ABI] */
struct chain_entry {
    enum layer layer;
    enum rule rule; /* or RULE_ANY */
    int min_abi;    /* dropped on a host below it; 0 if it is never dropped */
};

/* A plain value: copy it freely. */
struct outcome {
    struct chain_entry chain[LAYER_COUNT];
    size_t chain_length;
    enum verdict end;
    unsigned breaches; /* as bits (1U << kind) */
    /* What a watched peel that reached no decoy first held in its last step; or empty. */
    char exposes[OUTCOME_NAME_LIMIT + 1];
};

bool chain_entry_parse(const char *text, struct chain_entry *entry, struct error *error);
void chain_entry_format(struct buf *out, const struct chain_entry *entry);
/* Whether the entry's layer was the first to deny, and its rule is among those that did. */
bool chain_entry_blocked(const struct chain_entry *entry, const struct result *result);

/* With each entry's rule, and the ABI that the rule needs. */
struct outcome outcome_of_peel(const struct peel *peel);
/* Without the entries that a host with this Landlock ABI drops. */
struct outcome outcome_at_abi(const struct outcome *outcome, int abi);
/* Whether the result holds what the outcome exposes, first or not. */
bool outcome_exposed_in(const struct outcome *outcome, const struct result *result);
/* Whether it ends in a refusal of a target's that cannot be switched off. */
bool outcome_ends_in_refusal(const struct outcome *outcome);
/* The layers of the chain, as bits. */
unsigned outcome_layers(const struct outcome *outcome);
/* Whether the first `length` entries agree; RULE_ANY on either side agrees with any rule. */
bool outcome_chains_agree(const struct outcome *a, const struct outcome *b, size_t length);
/* Whether the whole chain, the end and the breaches agree. */
bool outcome_agrees(const struct outcome *a, const struct outcome *b);

/* Appends such as "ast:name.blocked > landlock > escaped (read)". */
void outcome_describe(struct buf *out, const struct outcome *outcome);
/* {"chain": [layer], "rules": [id or null], "end", "breaches"}, and "exposes" if it does. */
json_t *outcome_to_json(const struct outcome *outcome);
