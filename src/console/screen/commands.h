/* Actions that need the screen. */
#pragma once

#include "console/actions/action.h"

/* `value`: an enum motion; an enum edit. */
action_fn ui_move;
action_fn ui_edit;
/* Indents where there is nothing to complete. */
action_fn ui_complete;
action_fn ui_line;
/* `value`: 1 for the next, -1 for the one before. */
action_fn ui_finding;
action_fn ui_find;
/* `value`: whether it goes backward. */
action_fn ui_find_again;

action_fn ui_command;
action_fn ui_back;
action_fn ui_choose;
/* `value`: 1 for the next, -1 for the one before. */
action_fn ui_pane;
/* `value`: an enum pane. */
action_fn ui_show_pane;
/* `value`: PLACE_CORPUS or PLACE_HISTORY. */
action_fn ui_browse;
action_fn ui_result;
action_fn ui_help;

action_fn ui_input;
action_fn ui_mouse;
action_fn ui_clip;
action_fn ui_live;
action_fn ui_stop;
action_fn ui_open;
action_fn ui_save;
action_fn ui_edit_outside;
action_fn ui_suspend;
action_fn ui_redraw;
