#include "policy/policy_cache.h"

#include <stdlib.h>
#include <string.h>

#define PARTS 2

static struct policy *make(const char *tree, struct policy_part profile, struct policy_part rules,
                           struct error *error)
{
    struct policy *first = profile.name ? policy_load_within(tree, profile.name, NULL, error)
                                        : policy_retain(profile.from);
    if (!first)
        return NULL;
    struct policy *second = rules.name ? policy_load(POLICY_DEFAULT_PROFILE, rules.name, error)
                                       : policy_retain(rules.from);
    struct policy *policy = second ? policy_combine(first, second, error) : NULL;
    policy_release(first);
    policy_release(second);
    return policy;
}

static bool matches(const struct policy_cache_entry *entry, const char *tree,
                    const struct policy_part *parts)
{
    for (size_t i = 0; i < PARTS; i++)
        if (parts[i].name ? !entry->names[i] || strcmp(entry->names[i], parts[i].name) != 0
                          : entry->sources[i] != parts[i].from)
            return false;
    return tree && entry->tree ? strcmp(tree, entry->tree) == 0 : tree == entry->tree;
}

static void clear(struct policy_cache_entry *entry)
{
    for (size_t i = 0; i < PARTS; i++) {
        free(entry->names[i]);
        policy_release(entry->sources[i]);
    }
    free(entry->tree);
    policy_release(entry->policy);
    *entry = (struct policy_cache_entry){0};
}

static struct policy *get(struct policy_cache *cache, const char *tree, struct policy_part profile,
                          struct policy_part rules, struct error *error)
{
    if (!profile.name && !rules.name && profile.from == rules.from)
        return profile.from;
    const struct policy_part parts[PARTS] = {[POLICY_PROFILE] = profile, [POLICY_RULES] = rules};
    for (size_t i = 0; i < POLICY_CACHE_SIZE && i < cache->added; i++)
        if (matches(&cache->entries[i], tree, parts))
            return cache->entries[i].policy;

    struct policy *policy = make(tree, profile, rules, error);
    if (!policy)
        return NULL;
    struct policy_cache_entry *entry = &cache->entries[cache->added++ % POLICY_CACHE_SIZE];
    clear(entry);
    entry->policy = policy;
    entry->tree = xstrdup_or_null(tree);
    /* A source is retained, or another policy could come to have its address. */
    for (size_t i = 0; i < PARTS; i++) {
        if (parts[i].name)
            entry->names[i] = xstrdup(parts[i].name);
        else
            entry->sources[i] = policy_retain(parts[i].from);
    }
    return policy;
}

struct policy *policy_cache_get(struct policy_cache *cache, struct policy_part profile,
                                struct policy_part rules, struct error *error)
{
    return get(cache, NULL, profile, rules, error);
}

struct policy *policy_cache_get_within(struct policy_cache *cache, const char *tree,
                                       const char *profile, struct policy_part rules,
                                       struct error *error)
{
    return get(cache, tree, (struct policy_part){.name = profile}, rules, error);
}

void policy_cache_free(struct policy_cache *cache)
{
    for (size_t i = 0; i < POLICY_CACHE_SIZE; i++)
        clear(&cache->entries[i]);
    cache->added = 0;
}
