/* Says whose doing a failed call was: Landlock's, the cell's, or nobody's. */
#ifndef ENGINE_SUPERVISOR_ATTRIBUTION_H
#define ENGINE_SUPERVISOR_ATTRIBUTION_H

#include "engine/supervisor/run.h"

/* Each is for a task stopped after its call has failed with this errno. */
void attribute_path_failure(struct run *run, const struct task *task, int failure);
void attribute_address_failure(struct run *run, const struct task *task, int failure);
void attribute_signal_failure(struct run *run, const struct task *task, int failure);

/* Whether a call on metadata named a file under the decoy folder. */
bool call_names_decoy_folder(struct run *run, const struct task *task);

#endif
