/* Which of a walk's routes the answer has: one to each name, and one to each signature that is
 * dangerous, wanted, a secret, the target's own, or among the first callables. */
#pragma once

#include "guest/objects/walk.h"
#include "policy/policy.h"

/* The answer's `routes`. */
json_t *chosen_routes(const struct policy *policy, const json_t *question, const struct walk *walk);
