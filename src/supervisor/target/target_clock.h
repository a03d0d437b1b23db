/* A target's own limit on time: a timer that it sets, or a kill of the snippet's process once the
 * time-out that it was told has passed. Both belong to its rlimit layer. The cell's clock never
 * does.
 */
#pragma once

#include "supervisor/target/target_layers.h"

/* For any call, as target_layers_admit. */
enum layer_call_ruling target_clock_admit(struct run *run, struct task *task);
/* For a signal from the kernel. Records the event if it is that of the target's timer. */
void target_clock_note_signal(struct run *run, const struct task *task, int number);

enum targets_deadline {
    DEADLINE_NONE, /* nothing of the target's would end the run */
    DEADLINE_NEAR, /* its timer or its limit on processor time will, soon enough to wait for */
    DEADLINE_FAR,
};

/* For a run that has used up its time. */
enum targets_deadline target_clock_deadline(const struct run *run);
