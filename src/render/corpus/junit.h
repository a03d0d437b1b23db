/* A replay or an audit as JUnit XML: one test a case. */
#pragma once

#include "research/replay/audit.h"
#include "research/replay/replay.h"

/* A partial case is a skipped test; with `strict`, both kinds are failures. */
void junit_replay(struct buf *out, const struct replay *replay, bool strict);
/* An escape is a failure. What is neither that, nor blocked, nor working is a skipped test. */
void junit_audit(struct buf *out, const struct audit *audit);
