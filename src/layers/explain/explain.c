#include "layers/explain/explain.h"

#include "layers/explain/explain_rows.h"

static const struct layer_guide *const guides[LAYER_COUNT] = {
    &ast_guide, &preamble_guide, &landlock_guide, &seccomp_guide, &rlimit_guide,
};

const struct explanation *explain_rule(enum rule rule)
{
    const struct explanation *rows = guides[rule_layer(rule)]->rules;
    return &rows[rule - rows[0].rule];
}

const char *explain_hint(enum rule rule, const struct defence *defence)
{
    if (defence->has_known_rules || rule_is_targets(rule))
        return explain_rule(rule)->hint;
    return "the target set this up in the kernel: see how it confines its processes";
}

const char *explain_layer(enum layer layer)
{
    return guides[layer]->summary;
}

bool rule_in_force(const struct policy *policy, enum rule rule)
{
    const struct defence *defence = defence_of(policy);
    if (!defence->has_rule(rule))
        return false;
    if (!defence->has_known_rules)
        return true;
    return rules_enabled(&policy->rules, rule) && guides[rule_layer(rule)]->in_force(policy, rule);
}

int rule_landlock_abi(enum rule rule)
{
    switch (rule) {
    case RULE_NET_TCP:
        return 4;
    case RULE_SCOPE_SIGNAL:
    case RULE_SCOPE_SOCKET:
        return 6;
    case RULE_NET_UDP:
        return 10;
    default:
        return rule_layer(rule) == LAYER_LANDLOCK;
    }
}
