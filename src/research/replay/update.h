/* Writes what a replay saw into the headers of the cases that failed. */
#pragma once

#include "research/replay/replay.h"

/* A case that is rewritten then counts as passed and `updated`; one that is refused stays failed,
 * with the reason. Fails, leaving that file as it was, at the first that cannot be written. The
 * replay should have run with `fill`. */
bool update_cases(struct replay *replay, struct error *error);
