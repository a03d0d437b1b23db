/* Makes sure that a target runs code at all, before a corpus is held against it. One that does not
 * would seem to stop every attack. */
#pragma once

#include "engine/engine.h"

/* Fails, with the cause, if the policy's target never executes a harmless snippet, refuses it, or
 * crashes in its check. `is_refusal` is then set if a script executed no text at all, as when the
 * snippets do not have the shape that it wants. */
struct job *vet_target_start(struct engine *engine, struct policy *policy, bool *is_refusal);
