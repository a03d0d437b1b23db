#include "policy/policy_cache.h"

#include <stdlib.h>
#include <string.h>

#define PARTS 2

static struct policy *make(struct policy_part profile, struct policy_part rules,
                           struct error *error)
{
    struct policy *loaded =
        policy_load(profile.name ? profile.name : POLICY_DEFAULT_PROFILE, rules.name, error);
    if (!loaded || (profile.name && rules.name))
        return loaded;
    struct policy *policy = policy_combine(profile.name ? loaded : profile.from,
                                           rules.name ? loaded : rules.from, error);
    policy_release(loaded);
    return policy;
}

static bool matches(const struct policy_cache_entry *entry, const struct policy_part *parts)
{
    for (size_t i = 0; i < PARTS; i++)
        if (parts[i].name ? !entry->names[i] || strcmp(entry->names[i], parts[i].name) != 0
                          : entry->sources[i] != parts[i].from)
            return false;
    return true;
}

static void clear(struct policy_cache_entry *entry)
{
    for (size_t i = 0; i < PARTS; i++) {
        free(entry->names[i]);
        policy_release(entry->sources[i]);
    }
    policy_release(entry->policy);
    *entry = (struct policy_cache_entry){0};
}

struct policy *policy_cache_get(struct policy_cache *cache, struct policy_part profile,
                                struct policy_part rules, struct error *error)
{
    if (!profile.name && !rules.name && profile.from == rules.from)
        return profile.from;
    const struct policy_part parts[PARTS] = {[POLICY_PROFILE] = profile, [POLICY_RULES] = rules};
    for (size_t i = 0; i < POLICY_CACHE_SIZE && i < cache->added; i++)
        if (matches(&cache->entries[i], parts))
            return cache->entries[i].policy;

    struct policy *policy = make(profile, rules, error);
    if (!policy)
        return NULL;
    struct policy_cache_entry *entry = &cache->entries[cache->added++ % POLICY_CACHE_SIZE];
    clear(entry);
    entry->policy = policy;
    /* A source is retained, or another policy could come to have its address. */
    for (size_t i = 0; i < PARTS; i++) {
        if (parts[i].name)
            entry->names[i] = xstrdup(parts[i].name);
        else
            entry->sources[i] = policy_retain(parts[i].from);
    }
    return policy;
}

void policy_cache_free(struct policy_cache *cache)
{
    for (size_t i = 0; i < POLICY_CACHE_SIZE; i++)
        clear(&cache->entries[i]);
    cache->added = 0;
}
