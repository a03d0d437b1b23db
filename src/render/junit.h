/* A replay as JUnit XML: one test a case. */
#pragma once

#include "research/replay/replay.h"

/* A partial case is a skipped test; with `strict`, both kinds are failures. */
void junit_replay(struct buf *out, const struct replay *replay, bool strict);
