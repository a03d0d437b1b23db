/* Each layer's own rows for explain.c, in the order of enum rule. */
#pragma once

#include "layers/explain/explain.h"

struct layer_guide {
    const char *summary;
    const struct explanation *rules;
    /* Whether the policy's tables give this rule of the layer anything to refuse. */
    bool (*in_force)(const struct policy *policy, enum rule rule);
};

extern const struct layer_guide ast_guide;
extern const struct layer_guide preamble_guide;
extern const struct layer_guide landlock_guide;
extern const struct layer_guide seccomp_guide;
extern const struct layer_guide rlimit_guide;
