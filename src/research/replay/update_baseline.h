/* Writes what a replay saw into the baseline that it compared with. */
#pragma once

#include "research/replay/replay.h"

/* Records the cases that failed or are new, and removes the entries that are gone; the others stay.
 * A case that is refused stays failed, with the reason. If this fails, the file is as it was. The
 * replay should have run with `fill`. */
bool update_baseline(struct replay *replay, struct error *error);
