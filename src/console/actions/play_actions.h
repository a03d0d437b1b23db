/* Actions on the ladder of levels. */
#pragma once

#include "console/actions/action.h"

action_fn act_play;
action_fn act_levels;
action_fn act_level;
action_fn act_hint;
action_fn act_next;
action_fn act_leave;

/* Opens the level of that number or name or, with NULL, the first that is not solved. */
bool play_actions_open(struct session *session, const char *word, struct error *error);
