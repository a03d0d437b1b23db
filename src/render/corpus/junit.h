/* A replay, an audit or a hunt as JUnit XML: one test a case, or a finding. */
#pragma once

#include "research/hunt/hunt_outcome.h"
#include "research/replay/audit.h"
#include "research/replay/replay.h"

/* A partial case is a skipped test; with `strict`, both kinds are failures. */
void junit_replay(struct buf *out, const struct replay *replay, bool strict);
/* A finding is a failure, and a whole search without one is a test that passed. `trouble` is why
 * the command could not do its job, or NULL. With that, `policy` and `host` may be NULL. */
void junit_hunt(struct buf *out, const struct hunt *hunt, const struct policy *policy,
                const struct engine_host *host, const char *trouble, double elapsed_ms);
/* An escape is a failure. What is neither that, nor blocked, nor working is a skipped test. */
void junit_audit(struct buf *out, const struct audit *audit);
