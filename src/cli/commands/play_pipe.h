/* `play --pipe`: one piped run of a script, on our standard streams. */
#pragma once

#include "cli/cli.h"
#include "research/ladder.h"

/* Plays this level of the ladder or, with NULL for both, --target. Returns the exit status. */
int play_pipe(struct cli *cli, const struct ladder *ladder, const struct level *level);
