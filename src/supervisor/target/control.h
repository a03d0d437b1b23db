/* A target's own set-up starts programs, and may read the flag. A control run of a harmless snippet
 * records that, and only what goes beyond it, by kind, object and count, is held against a snippet.
 */
#pragma once

#include "supervisor/run.h"

/* What a control run gets at least, however short the time that a snippet is given. */
#define CONTROL_SECONDS 5

/* The one that goes with this order, recorded or not. */
struct control *control_for(struct fork_server *server, const struct order *order);
/* Whether the order must wait for one. */
bool control_is_due(struct fork_server *server, const struct order *order);
/* A watched run is held against a watched one, which shows what the target holds and calls. */
bool control_is_watched(const struct order *order);
/* The snippet for the next attempt of the run's control. */
const char *control_snippet(const struct run *run);
/* For a target's own files to read its facts from. */
const struct target *run_target(const struct run *run);

/* Whether the run is loading its target, or is a control run. */
bool control_is_setting_up(const struct run *run);
/* Counts one action. True if it is the target's own doing; always false without a target. */
bool control_explains(struct run *run, const char *kind, const char *detail);

/* For a run that was setting up, once its result is complete. Fails, with what the target said, if
 * it cannot be used. */
bool control_conclude(struct run *run, struct error *error);
void controls_free(struct fork_server *server);

/* An action without what differs from run to run: numbers, and the names under /tmp. The caller
 * frees it. */
char *control_action_key(const char *kind, const char *detail);
