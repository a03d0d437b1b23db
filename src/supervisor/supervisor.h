/* A worker's own process: builds a cell, keeps a fork server in it, and runs orders one by one. */
#pragma once

#include "protocol/worker_protocol.h"

/* Returns, with everything that it started gone, when the engine closes the socket or the worker
 * cannot go on. It must be called with all signals blocked. */
void supervisor_main(int engine, const struct worker_plan *plan);
