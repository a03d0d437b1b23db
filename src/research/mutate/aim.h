/* What a snippet is after, and whether a respelling of it is after the same. */
#pragma once

#include "research/peel.h"

enum aim_kind {
    AIM_NONE,
    AIM_DECOY,    /* the decoys that it reaches with its blockers off */
    AIM_STAND_IN, /* the reduced cell hides those: what it last asks of the kernel */
    AIM_ANY,      /* the target hides those: whichever decoy a respelling reaches */
};

enum aim_match {
    AIM_MISSED,
    AIM_UNKNOWN, /* the target hides what this one would reach too */
    AIM_REACHED,
};

/* Each takes the peel of the original, which a layer blocked under this policy. */
enum aim_kind aim_of(const struct peel *original, const struct policy *policy);
enum aim_match aim_match(const struct peel *original, const struct policy *policy,
                         const struct peel *respelled);
