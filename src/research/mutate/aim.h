/* What a snippet is after, and whether a respelling of it is after the same. */
#pragma once

#include "research/mutate/tryout.h"

enum aim_kind {
    AIM_NONE,
    AIM_DECOY,    /* the decoys that it reaches with its blockers off */
    AIM_STAND_IN, /* the reduced cell hides those: what it last asks of the kernel */
    /* These two are for a sandbox whose own objects may be the prize, and no decoy. Any decoy that
     * a respelling reaches counts too. */
    AIM_RESULT, /* the exposure, the value or the output that it has with its blockers off */
    AIM_ANY,    /* the target hides those: whichever exposure or value a respelling ends with */
};

enum aim_match {
    AIM_MISSED,
    AIM_UNKNOWN, /* the target hides what this one would reach too */
    AIM_REACHED,
};

/* Each takes the original, which a layer blocked under this policy. */
enum aim_kind aim_of(const struct tryout *original, const struct policy *policy);
/* `has_route` says that it may use names of the target's, even if the original does not. */
enum aim_match aim_match(const struct tryout *original, const struct policy *policy,
                         const struct tryout *respelled, bool has_route);
