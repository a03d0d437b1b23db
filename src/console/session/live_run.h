/* The session's run: what session.c needs of it beyond session.h. */
#pragma once

#include "console/session/session.h"

/* Starts the run that a pause in typing calls for. */
void live_run_start(struct session *session);
/* Whether a run is going on, and is of the present text and settings. */
bool live_run_is_current(const struct session *session);
/* Its steps so far stay on show. */
void live_run_cancel(struct session *session);
/* The same, and they go too. */
void live_run_clear(struct session *session);
