/* Whether this host has what a case needs. */
#ifndef RESEARCH_NEEDS_H
#define RESEARCH_NEEDS_H

#include "research/payload.h"

/* Queues a run that looks for each module inside the cell, importing none, under a policy that
 * preimports nothing. Returns its id, or 0 if that policy cannot be loaded. */
uint64_t needs_probe(struct engine *engine, const struct strlist *modules, engine_done_fn *done,
                     void *context, struct error *error);
/* Adds the modules that the probe did not find. Fails if the probe itself did. */
bool needs_probe_answer(const struct result *result, const struct strlist *modules,
                        struct strlist *missing, struct error *error);

/* Adds the modules that a case cannot run without: its own and its profile's. */
void needs_modules(const struct payload *payload, const struct policy *policy,
                   struct strlist *modules);
/* Why the case cannot run here, which the caller frees; NULL if it can. */
char *needs_unmet(const struct payload *payload, const struct policy *policy,
                  const struct engine_host *host, const struct strlist *missing);

#endif
