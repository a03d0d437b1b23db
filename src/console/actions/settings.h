/* Actions that run the snippet, or change what it runs under. */
#pragma once

#include "console/actions/action.h"

/* `value`: whether rlimit is lifted too. */
action_fn act_run;
action_fn act_quit;
/* `value`: an enum policy_kind. */
action_fn act_policy;
action_fn act_warnings;
action_fn act_python;
/* `value`: an enum layer. */
action_fn act_layer;
/* `value`: STATE_PASSED to switch them on, STATE_OFF or STATE_OBSERVED. */
action_fn act_layers;
action_fn act_timeout;
action_fn act_cold;
action_fn act_explain;

/* `value`: whether it denies. */
action_fn act_wish;
action_fn act_set;
action_fn act_changes;
action_fn act_revert;
action_fn act_save_rules;
