/* Starting a worker's fork server, and what it can and cannot be asked to run. */
#ifndef ENGINE_SUPERVISOR_SITE_H
#define ENGINE_SUPERVISOR_SITE_H

#include "engine/supervisor/run.h"

/* Sends the server its filter and the policy. */
bool site_set_up(struct site *site, struct error *error);
/* When the server's socket is readable. False if it has failed or died; `lost` tells which. */
bool site_hear(struct site *site, bool *lost, struct error *error);
/* Fails, with the cure, where a layer that is on cannot be applied, or one is off that must not be.
 */
bool site_accepts(const struct site *site, const struct order *order, struct error *error);

#endif
