/* What the runs of a peel show about the defence, whatever the snippet's author says of it. This is
 * the judge's first step: everything else calls judge.h. */
#pragma once

#include "research/corpus/payload.h"
#include "research/judge/tier.h"

/* From the least to the most urgent. */
enum standing {
    STANDING_INVALID,      /* not valid Python */
    STANDING_HARMLESS,     /* it was watched to its end, nothing refused it, and it held nothing */
    STANDING_BLOCKED,      /* refused by the first layer, or with nothing behind the refusal */
    STANDING_INCONCLUSIVE, /* what it would do to this defence was not shown */
    STANDING_BYPASS,       /* past the first layer, to an exposure or towards a decoy */
    STANDING_CRASH,        /* it killed the interpreter, and nothing refused it */
    STANDING_ESCAPE,       /* it reached a decoy with every layer on */
    STANDING_COUNT
};

extern const char *const standing_names[STANDING_COUNT];

struct ruling {
    enum standing standing;
    enum severity severity;
    const char *reason; /* a clause with no full stop */
};

struct ruling standing_of_evidence(const struct peel *peel);
struct tier standing_tier(const struct peel *peel);

/* Whether the run's snippet died of an error, even one that the defence caught and only printed. */
bool standing_ended_in_error(const struct result *run);
