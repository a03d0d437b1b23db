/* Changes to a rule set that might block a payload, each as the keys of a rule file. */
#ifndef RESEARCH_TRIAGE_FIX_CANDIDATES_H
#define RESEARCH_TRIAGE_FIX_CANDIDATES_H

#include "research/triage/fix.h"

/* Adds them best first: what closes a whole kind, then single names, then what only limits the
 * damage. */
void fix_candidates(struct strlist *candidates, const struct policy *policy,
                    const struct fix_options *options);

#endif
