/* Actions that look for a way past the rules, and offer what they find. */
#pragma once

#include "console/actions/action.h"

action_fn act_reach;
action_fn act_mutate;
/* Takes one of the last page's choices, by its number. */
action_fn act_take;
