/* The calls by which a target confines itself. The supervisor lets each through and remembers what
 * it did or, where that layer is off, answers it with success, unmade. They can only take rights
 * away, so the cell is the same either way. */
#pragma once

#include "supervisor/run.h"

enum layer_call_ruling {
    LAYER_CALL_NONE,     /* it is none of these, or is not the target's: judge it as any call */
    LAYER_CALL_MAKE,     /* let it through, and follow it to its end */
    LAYER_CALL_ANSWERED, /* it has been given its result */
};

/* Where the filter stopped it. */
enum layer_call_ruling target_layers_admit(struct run *run, struct task *task);
/* After any call that was followed to its end. */
void target_layers_note_result(struct run *run, struct task *task, int64_t result);

/* Counts a call that applies this layer. False if it is the snippet's doing. */
bool target_layers_claim(struct run *run, enum layer layer, const char *what);
void target_layers_free(struct target_state *state);
