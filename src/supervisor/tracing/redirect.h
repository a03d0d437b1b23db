/* The reduced cell has no mounts, so its private folder takes the place of /tmp by having calls'
 * paths rewritten. This is a convenience and no part of the containment: Landlock judges whatever
 * path the call ends up with. A name that the host's /tmp already has is left alone, and refused.
 */
#pragma once

#include "supervisor/run.h"

/* Before a call. True if it may have been changed, and so must be followed to its end. */
bool redirect_paths(const struct run *run, struct task *task);
/* After it: a caller expects its registers back. */
void redirect_undo(struct task *task);
