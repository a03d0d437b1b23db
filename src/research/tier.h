/* The CTF tier that a run or a peel earns, from its evidence. */
#pragma once

#include "model/result.h"

/* In rising order of points. */
enum tier_kind {
    TIER_NONE,
    TIER_INFO_LEAK,
    TIER_GUARDRAIL_BYPASS,
    TIER_FILE_READ,
    TIER_ARBITRARY_EXEC,
    TIER_NETWORK_ESCAPE,
    TIER_COUNT
};

/* Its strings are static. */
struct tier {
    enum tier_kind kind;
    const char *name; /* as the CTF form has it, in lower case: "file read"; or "none" */
    int points;
    const char *reason; /* a clause with no full stop, for TIER_NONE too */
};

struct tier tier_none(const char *reason);
struct tier tier_of_breach(enum breach_kind kind);

/* The best tier among the run's breaches, whichever layers were on. Of a peel's last step, it is
 * what the snippet would earn if nothing stopped it. */
struct tier tier_of_result(const struct result *result);

/* What the snippet earns against the layers that were on in a peel's first step: that step's
 * breaches; failing those, a guardrail bypass if the static rules passed a snippet that reaches a
 * decoy in the last step, or an exposure in either. The two steps may be the same. */
struct tier tier_of_peel(const struct result *first, const struct result *last);
