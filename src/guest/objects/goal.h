/* Which objects a route must not lead to, by the names that `reach` has for them. */
#pragma once

#include "guest/cpython/cpython.h"
#include "policy/policy.h"

/* Such as "os", "builtins.eval" or "frame"; NULL if the object is no goal. It runs no Python
 * code. The caller frees the name. */
char *goal_name(const struct policy *policy, PyObject *object);
/* Whether the profile hands that out on purpose, so that holding it is no exposure. */
bool goal_is_granted(const struct policy *policy, const char *goal);
