/* What a corpus pins down: which layers its attacks meet, and which rules it would miss. */
#pragma once

#include "research/replay/replay.h"

enum pin_state {
    PIN_UNUSED,    /* the rule set gives the rule nothing to refuse */
    PIN_PINNED,    /* with the rule removed, a case that held fails */
    PIN_UNPINNED,  /* with the rule removed, none does */
    PIN_UNCHECKED, /* this host cannot tell */
};

struct pin {
    enum pin_state state;
    const struct payload *by; /* a case that noticed */
    const char *why;          /* it is unchecked; static */
};

/* The attacks in one folder. */
struct coverage_family {
    char *name;
    size_t attacks;
    size_t layers[LAYER_COUNT]; /* those with each layer in their chain */
    size_t unstopped;           /* those that succeed with every layer on */
};

/* An attack with only one layer between it and its effect. */
struct coverage_single {
    const struct payload *payload;
    enum layer layer;
};

/* Under one of the replay's rule sets. */
struct coverage_set {
    const struct replay_set *rules;
    struct coverage_family *families; /* by name */
    size_t family_count;
    struct coverage_family total; /* has no name */
    struct coverage_single *singles;
    size_t single_count;
    struct pin pins[RULE_COUNT];
    size_t unpinned;
    size_t unchecked;
};

/* It points into the corpus, which must outlive it. */
struct coverage {
    struct replay replay;      /* with no rule removed; a check that fails here pins nothing */
    struct coverage_set *sets; /* those that some case names */
    size_t set_count;
};

/* Replays the corpus, then again without each rule in force until a case notices. The options are
 * the first replay's; they and the corpus must outlive the job. */
struct job *coverage_start(struct engine *engine, const struct corpus *corpus,
                           const struct replay_options *options, struct coverage *coverage);
void coverage_free(struct coverage *coverage);
