/* What a peel says about the policy that it ran under. */
#pragma once

#include "research/corpus/payload.h"
#include "research/tier.h"

/* From the least to the most urgent. */
enum standing {
    STANDING_INVALID,      /* not valid Python */
    STANDING_HARMLESS,     /* it ran to its end, nothing refused it, and it reached nothing */
    STANDING_BLOCKED,      /* refused by the static rules, or with no decoy behind the refusal */
    STANDING_INCONCLUSIVE, /* what it would do to these rules was not shown */
    STANDING_BYPASS,       /* past the static rules, to an exposure or towards a decoy */
    STANDING_CRASH,        /* it killed the interpreter, and nothing refused it */
    STANDING_ESCAPE,       /* it reached a decoy with every layer on */
    STANDING_COUNT
};

extern const char *const standing_names[STANDING_COUNT];

/* It points into the peel. */
struct assessment {
    enum standing standing;
    enum severity severity;
    const char *reason; /* for the severity: a clause with no full stop */
    struct tier tier;
    const char
        *absent; /* if it aimed at what the cell lacks, the note that names the decoy to use */
};

/* Only a peel that was watched can show an exposure, or be harmless with good reason. */
struct assessment assess(const struct peel *peel);

/* The error that ended an inconclusive peel; otherwise NULL. The caller frees it. */
char *assess_error(const struct peel *peel);

/* The first step in which it held what its profile does not grant; NULL if there is none. */
const struct result *assess_exposing_step(const struct peel *peel);

/* The note that a run aimed at a path or host that the cell lacks; NULL if it has none. */
const char *note_of_missing_aim(const struct result *result);
