/* The most that a run may use, whatever its policy says and whichever layers are off. */
#pragma once

#include "layers/rlimit/limits.h"
#include "model/result.h"
#include "model/run_settings.h"

/* The limits in force: the layer's unless that is off, within the cell's. */
struct limits ceilings_for_run(enum cell_kind cell, const struct policy *policy,
                               const struct run_settings *settings);

/* Compiled in. They bind the fork server, and so all below it. */
extern const struct limits ceiling_maxima;
