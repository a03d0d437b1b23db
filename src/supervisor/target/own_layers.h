/* The calls by which a target confines itself. The supervisor lets each through and remembers what
 * it did or, where that layer is off, answers it with success, unmade. They can only take rights
 * away, so the cell is the same either way. */
#pragma once

#include "supervisor/run.h"

enum own_ruling {
    OWN_NOT,      /* it is none of these, or is not the target's: judge it as any call */
    OWN_MAKE,     /* let it through, and follow it to its end */
    OWN_ANSWERED, /* it has been given its result */
};

/* Where the filter stopped it. */
enum own_ruling own_layers_admit(struct run *run, struct task *task);
/* After any call that was followed to its end. */
void own_layers_note_result(struct run *run, struct task *task, int64_t result);

/* Counts a call that applies this layer. False if it is the snippet's doing. */
bool own_layers_claim(struct run *run, enum layer layer, const char *what);
void own_layers_free(struct target_state *state);
