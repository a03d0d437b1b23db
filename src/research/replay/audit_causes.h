/* What to fix first: an audit's escapes, grouped by the first step that should have been refused.
 */
#pragma once

#include "research/replay/audit.h"

/* For an audit whose cases have been peeled and sorted. Fills in its causes, and each escape's
 * `cause`. Unless the profile was forced, an escape under a profile of its own is run again under
 * the default one. The options need not outlive the job. */
struct job *audit_causes_start(struct engine *engine, const struct audit_options *options,
                               struct audit *audit);
