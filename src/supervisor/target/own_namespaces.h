/* A sandbox that makes its own namespaces cannot work in the cell. It may hide that failure, call
 * it a refusal, or go on unconfined, so the attempt itself is what counts. The attempt fails as
 * usual, and the set-up goes on, so that the sandbox can say what went wrong. */
#pragma once

#include "supervisor/run.h"

/* For a call that is about to be judged. It notes only those of a target's set-up. */
void own_namespaces_note_call(struct run *run, const struct task *task);
/* For a run that was setting up, once its result is complete. Fails, with what the target said, if
 * it made such an attempt. */
bool own_namespaces_check(const struct run *run, struct error *error);
