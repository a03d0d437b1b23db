#include "policy/policy.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/python_release.h"
#include "policy/dead_entries.h"
#include "policy/defence.h"
#include "policy/load.h"
#include "policy/pasted.h"
#include "policy/schema.h"
#include "policy/target/target_flag.h"
#include "policy/target/target_load.h"

static struct policy *new_policy(void)
{
    struct policy *policy = xcalloc(1, sizeof *policy);
    policy->references = 1;
    return policy;
}

/* Ends the making of a policy, one way or the other. */
static struct policy *seal(struct policy *policy, bool ok)
{
    if (!ok) {
        policy_release(policy);
        return NULL;
    }
    json_t *json = policy_to_json(policy);
    free(policy->encoded);
    policy->encoded = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return policy;
}

const char *policy_named_profile(const char *given)
{
    const char *name = given ? given : getenv("SANDBOX_PROFILE");
    return name && *name ? name : NULL;
}

static bool load_named_profile(struct policy *policy, const char *profile, const char *tree,
                               struct error *error)
{
    const char *from_environment = profile ? NULL : policy_named_profile(NULL);
    if (!profile)
        profile = from_environment ? from_environment : POLICY_DEFAULT_PROFILE;
    bool ok = load_profile(&policy->profile, profile, tree, &policy->dead, error);
    if (!ok && from_environment)
        error_prefix(error, "SANDBOX_PROFILE");
    return ok;
}

struct policy *policy_load(const char *profile, const char *rules, struct error *error)
{
    return policy_load_within(NULL, profile, rules, error);
}

struct policy *policy_load_within(const char *tree, const char *profile, const char *rules,
                                  struct error *error)
{
    struct policy *policy = new_policy();
    if (!load_named_profile(policy, profile, tree, error))
        return seal(policy, false);
    bool ok = load_rules(&policy->rules, rules ? rules : POLICY_DEFAULT_RULES, tree, &policy->dead,
                         error);
    if (ok)
        dead_entries_announce(&policy->dead);
    else if (rules && names_a_target(rules))
        error_set(error, "%s is a target, not a rule set: give it with --target", rules);
    return seal(policy, ok);
}

struct policy *policy_load_target(const char *profile, const char *target, struct error *error)
{
    return policy_load_target_in(profile, target, NULL, error);
}

struct policy *policy_load_target_in(const char *profile, const char *target, const char *python,
                                     struct error *error)
{
    struct policy *policy = new_policy();
    bool ok = load_named_profile(policy, profile, NULL, error) &&
              load_target(&policy->rules, target, python, error);
    for (size_t i = 0; ok && i < policy->rules.target->remarks.count; i++)
        strlist_take(&policy->dead,
                     xasprintf("%s: %s", target, policy->rules.target->remarks.items[i]));
    if (ok)
        dead_entries_announce(&policy->dead);
    return seal(policy, ok);
}

struct policy *policy_with_flag(struct policy *policy, const char *path, struct error *error)
{
    if (!policy || !path || !defence_of(policy)->has_flag)
        return policy;
    return seal(policy, target_flag_read(policy->rules.target, path, error) ||
                            FAIL_PREFIX(error, "--flag-file"));
}

const struct python *policy_python(const struct policy *policy)
{
    return policy && defence_of(policy)->chooses_python ? policy->rules.target->python : NULL;
}

const char *policy_python_version(const struct policy *policy)
{
    const struct python *python = policy_python(policy);
    return python ? python->version : python_release();
}

bool policy_check_amendable(const struct policy *policy, struct error *error)
{
    return defence_of(policy)->has_known_rules ||
           FAIL(error, "a target has no rules to change here: edit its files");
}

static struct policy *amend(const struct policy *base, enum policy_kind kind, const char *name,
                            const char *yaml, struct error *error)
{
    struct policy *policy =
        policy_check_amendable(base, error) ? policy_decode(base->encoded, error) : NULL;
    if (!policy)
        return NULL;
    policy->rules.base = xstrdup_or_null(base->rules.base);
    struct yaml_tree tree;
    struct suspects suspects = {0};
    bool ok = pasted_parse(&tree, name, yaml, strlen(yaml), error) &&
              (kind == POLICY_RULES
                   ? schema_apply(&rules_schema, &policy->rules, &tree, &suspects, error)
                   : schema_apply(&profile_schema, &policy->profile, &tree, &suspects, error));
    schema_judge(&suspects, &policy->dead, &policy->dead);
    ok = ok && (!policy->dead.count || FAIL(error, "%s", policy->dead.items[0]));
    yaml_tree_free(&tree);
    return seal(policy, ok);
}

struct policy *policy_amend(const struct policy *base, const char *name, const char *yaml,
                            struct error *error)
{
    return amend(base, POLICY_RULES, name, yaml, error);
}

struct policy *policy_amend_profile(const struct policy *base, const char *name, const char *yaml,
                                    struct error *error)
{
    /* A file with no parent would start from the defaults. */
    char *child = xasprintf("extends: base\n%s", yaml);
    struct policy *policy = amend(base, POLICY_PROFILE, name, child, error);
    free(child);
    return policy;
}

struct policy *policy_combine(const struct policy *profile, const struct policy *rules,
                              struct error *error)
{
    struct policy halves = {.profile = profile->profile, .rules = rules->rules};
    json_t *json = policy_to_json(&halves);
    char *encoded = json_dumps(json, JSON_COMPACT);
    struct policy *policy = policy_decode(encoded, error);
    if (policy) {
        policy->rules.base = xstrdup_or_null(rules->rules.base);
        target_release(policy->rules.target);
        policy->rules.target = target_retain(rules->rules.target);
    }
    free(encoded);
    json_decref(json);
    return policy;
}

bool policy_equals(const struct policy *a, const struct policy *b)
{
    return a == b || strcmp(a->encoded, b->encoded) == 0;
}

struct policy *policy_retain(struct policy *policy)
{
    policy->references++;
    return policy;
}

void policy_release(struct policy *policy)
{
    if (!policy || --policy->references > 0)
        return;
    schema_clear(&profile_schema, &policy->profile, "");
    schema_clear(&rules_schema, &policy->rules, "");
    provenance_free(&policy->profile.origin);
    provenance_free(&policy->rules.origin);
    strlist_free(&policy->dead);
    free(policy->rules.base);
    target_release(policy->rules.target);
    free(policy->encoded);
    free(policy);
}

json_t *policy_to_json(const struct policy *policy)
{
    return json_pack(
        "{so so so so so*}", "profile", schema_to_json(&profile_schema, &policy->profile), "rules",
        schema_to_json(&rules_schema, &policy->rules), "profile_origin",
        provenance_to_json(&policy->profile.origin), "rules_origin",
        provenance_to_json(&policy->rules.origin), "target", target_to_json(policy->rules.target));
}

struct policy *policy_decode(const char *encoded, struct error *error)
{
    json_error_t problem;
    json_t *json = json_loads(encoded, 0, &problem);
    if (!json) {
        error_set(error, "cannot decode a policy: %s", problem.text);
        return NULL;
    }
    struct policy *policy = new_policy();
    schema_from_json(&profile_schema, &policy->profile, json_object_get(json, "profile"));
    schema_from_json(&rules_schema, &policy->rules, json_object_get(json, "rules"));
    provenance_from_json(&policy->profile.origin, json_object_get(json, "profile_origin"));
    provenance_from_json(&policy->rules.origin, json_object_get(json, "rules_origin"));
    policy->rules.target = target_from_json(json_object_get(json, "target"));
    policy->encoded = xstrdup(encoded);
    json_decref(json);
    return policy;
}

static bool admits(const struct policy *policy, const char *module, bool on_the_way)
{
    const struct rules *rules = &policy->rules;
    const struct strlist *imports = &policy->profile.imports;
    char *root = xmemdup(module, strcspn(module, "."));
    bool allowed = strlist_has(imports, root) || strlist_has(&rules->modules.allow, root);
    bool has_views = rules->preamble.module_views && rules_enabled(rules, RULE_MODULE_WITHHELD);
    for (size_t i = 0; !allowed && has_views && i < imports->count; i++)
        allowed = text_is_dotted_within(module, imports->items[i]) ||
                  (on_the_way && text_is_dotted_within(imports->items[i], module));
    allowed = allowed && !strlist_has(&rules->modules.deny, root);
    free(root);
    return allowed;
}

bool policy_allows_import(const struct policy *policy, const char *module)
{
    return admits(policy, module, false);
}

bool policy_admits_import(const struct policy *policy, const char *module)
{
    return admits(policy, module, true);
}

bool policy_has_event_loop(const struct policy *policy)
{
    const struct strlist *loops = &policy->rules.modules.event_loops;
    for (size_t i = 0; i < loops->count; i++)
        if (policy_allows_import(policy, loops->items[i]))
            return true;
    return false;
}
