/* Changes to a rule set that might block a payload, each as one section of a rule file. */
#pragma once

#include "research/triage/fix.h"

/* Adds them best first: what closes a whole kind, then single names, then what only limits the
 * damage. */
void fix_candidates(struct strlist *candidates, const struct policy *policy,
                    const struct fix_options *options);
