/* The limits that a target sets for itself. */
#pragma once

#include "supervisor/target/target_layers.h"

/* For setrlimit and prlimit64, as target_layers_admit. */
enum layer_call_ruling target_limits_admit(struct run *run, struct task *task);
/* After such a call has set a limit. */
void target_limits_note(struct run *run, const struct task *task);

/* If it was the target that limited this resource for the thread, records the event and returns
 * true. It also returns true, with a note, for a limit on data that
 * someone else has set. `failure` is as for evidence_limit. */
bool target_limits_blame(struct run *run, const struct task *task, enum resource resource,
                         int failure);
/* Blames such a limit for a process that has died of SIGKILL, as it does at a hard limit on
 * processor time. */
bool target_limits_blame_death(struct run *run, const struct task *task, uint64_t charged_ms);
