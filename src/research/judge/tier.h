/* The tiers of the CTF form, and which a breach earns. The judge gives a peel's. */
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
struct tier tier_of_bypass(const char *reason);
struct tier tier_of_breach(enum breach_kind kind);

/* The best tier among the run's breaches, whichever layers were on. Of a peel's last step, it is
 * what the snippet would earn if nothing stopped it. */
struct tier tier_of_result(const struct result *result);
