/* Policies put together from a profile and a rule set, each pair loaded once. */
#pragma once

#include "policy/policy.h"

#define POLICY_CACHE_SIZE 32

/* Half of a policy: the shipped name or the file `name` or, if that is NULL, the same half of
 * `from`. */
struct policy_part {
    const char *name;
    struct policy *from;
};

/* Zero-initialise it. When it is full, the oldest entry makes way. */
struct policy_cache {
    struct policy_cache_entry {
        char *names[2]; /* these two by enum policy_kind */
        struct policy *sources[2];
        char *tree;
        struct policy *policy;
    } entries[POLICY_CACHE_SIZE];
    size_t added;
};

/* Valid until the next call: retain it to keep it. */
struct policy *policy_cache_get(struct policy_cache *cache, struct policy_part profile,
                                struct policy_part rules, struct error *error);
/* Gets the policy for a profile that a case names, valid until the next call. `tree` is as for
 * policy_load_within. */
struct policy *policy_cache_get_within(struct policy_cache *cache, const char *tree,
                                       const char *profile, struct policy_part rules,
                                       struct error *error);
void policy_cache_free(struct policy_cache *cache);
