/* Starting a hunt, and going to what it has learnt. */
#pragma once

#include "console/actions/action.h"

action_fn act_hunt;
/* `value`: HUNT_PANE_ROUTES or HUNT_PANE_ACCEPTS. */
action_fn act_hunt_pane;
action_fn ui_hunt_pane;
