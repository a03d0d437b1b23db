/* The supervisor's side of a child's reports. */
#ifndef ENGINE_SUPERVISOR_REPORTS_H
#define ENGINE_SUPERVISOR_REPORTS_H

#include "engine/supervisor/run.h"

/* For a task stopped in the report call. False if it is to stay stopped. */
bool reports_take(struct run *run, const struct task *task);

#endif
