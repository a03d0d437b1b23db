/* What to add to a policy so that it no longer refuses something. */
#pragma once

#include "research/learn/addition.h"

/* Adds the narrowest thing that might lift this refusal under `policy`, and that was not among the
 * list's first `tried` items, which `policy` has. Returns it, or NULL if nothing is left to try. */
struct addition *propose(struct additions *list, size_t tried, const struct policy *policy,
                         const struct event *event);
/* Whether only another profile could lift it. */
bool is_on_profiles_blocklist(const struct policy *policy, const struct event *event);
