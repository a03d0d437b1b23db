/* What this host has room for. */
#pragma once

#include "engine/engine.h"

/* So many for each core that we may use, or fewer if that many runs at their ceiling would not fit
 * in memory. */
unsigned capacity_jobs(unsigned a_core);

/* The kernel's Landlock ABI, lowered to `cap` or, if that is 0, to $GAUNTLET_LANDLOCK_ABI. */
bool capacity_landlock_abi(int cap, int *abi, struct error *error);

/* Raises this process's soft limit on open files, if it is below the usual one, and gives it. Fails
 * if that is too low for a worker. */
bool capacity_open_files(unsigned *count, struct error *error);
