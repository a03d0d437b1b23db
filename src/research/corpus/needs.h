/* Whether this host has what a case needs. */
#pragma once

#include "engine/engine.h"
#include "research/corpus/payload.h"

/* Looks for each module inside the cell, importing none, and adds those that it does not find to
 * `missing`. Both lists must outlive the job. */
struct job *needs_probe_start(struct engine *engine, const struct strlist *modules,
                              struct strlist *missing);

/* Adds the modules that a case cannot run without: its own and its profile's. */
void needs_modules(const struct payload *payload, const struct policy *policy,
                   struct strlist *modules);
/* Why the case cannot run here, which the caller frees; NULL if it can. */
char *needs_unmet(const struct payload *payload, const struct policy *policy,
                  const struct engine_host *host, const struct strlist *missing);
