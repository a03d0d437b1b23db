/* The session's run: what session.c needs of it beyond session.h. */
#ifndef CONSOLE_SESSION_RUN_H
#define CONSOLE_SESSION_RUN_H

#include "console/session/session.h"

/* Starts the run that a pause in typing calls for. */
void run_live(struct session *session);
/* Whether a run is going on, and is of the present text and settings. */
bool run_is_current(const struct session *session);
/* Its steps so far stay on show. */
void run_cancel(struct session *session);
/* The same, and they go too. */
void run_clear(struct session *session);

#endif
