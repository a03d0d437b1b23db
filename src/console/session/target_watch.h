/* Loads the session's target again when its files change. */
#pragma once

#include "console/session/session.h"

/* Looks now. Does nothing without a target. */
void target_watch_check(struct session *session);
/* Looks if it is time to. Returns when the next look is due, by clock_ms; 0 without a target. */
double target_watch_tick(struct session *session, double now);
