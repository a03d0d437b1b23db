/* A replay as JUnit XML: one test a case. */
#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "research/replay.h"

/* A partial case is a skipped test; with `strict`, both kinds are failures. */
void junit_replay(struct buf *out, const struct replay *replay, bool strict);

#endif
