/* The table of actions, as text. */
#pragma once

#include "console/actions/action.h"

action_fn act_help;

void help_list(struct buf *out, struct style style, bool on_screen);
/* Appends the first key that does this there. False if none does. */
bool help_first_key(struct buf *out, const struct user_action *action, enum place place);
