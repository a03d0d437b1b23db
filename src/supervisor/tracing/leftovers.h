/* The processes that are still there when a run's first one has ended. They are followed until they
 * end or the time is up, unless they are helpers that a target always leaves waiting. */
#pragma once

#include "supervisor/run.h"

/* Ends the run if its first process has ended and nothing is left to wait for. */
void leftovers_check(struct run *run);
