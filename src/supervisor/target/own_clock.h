/* A target's own limit on time: an alarm that it sets, or a kill of the process in which it runs
 * the snippet. Both belong to its rlimit layer. The clock of the cell never does. */
#pragma once

#include "supervisor/target/own_layers.h"

/* For any call, as own_layers_admit. */
enum own_ruling own_clock_admit(struct run *run, struct task *task);
/* For a SIGALRM from the kernel. Records the event if the alarm was the target's. */
void own_clock_note_alarm(struct run *run, const struct task *task);
