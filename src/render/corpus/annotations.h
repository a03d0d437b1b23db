/* A replay's failures as workflow commands, which GitHub Actions shows beside the files. */
#pragma once

#include "research/replay/replay.h"

/* An error for each failed case; skipped and partial ones get one warning between them or, with
 * `strict`, an error each. Files under `workspace`, which may be NULL, are named from there. */
void annotate_replay(struct buf *out, const struct replay *replay, bool strict,
                     const char *workspace);
