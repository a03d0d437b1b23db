/* What each rule is for, in words, and whether a policy uses it. */
#pragma once

#include "policy/defence.h"
#include "policy/policy.h"

struct explanation {
    enum rule rule;
    const char *summary; /* what it refuses: one line, no full stop */
    const char *why;     /* the attack that it stops: a short paragraph, not wrapped */
    const char *hint;    /* what the snippet's author can do instead: one line */
    const char *keys;    /* the keys of a rule file or profile that control it */
};

const struct explanation *explain_rule(enum rule rule) NEVER_NULL;
/* The rule's hint, unless that speaks of a rule file and the defence has none. */
const char *explain_hint(enum rule rule, const struct defence *defence);
/* What the layer is, in one line. */
const char *explain_layer(enum layer layer);

/* Whether the policy gives the rule anything to refuse. */
bool rule_in_force(const struct policy *policy, enum rule rule);
/* The Landlock ABI that the rule needs; 0 if it is another layer's. */
int rule_landlock_abi(enum rule rule);
