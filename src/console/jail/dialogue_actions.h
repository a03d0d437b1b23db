/* The commands of the session pane. */
#pragma once

#include "console/actions/action.h"

/* Goes to the pane, and starts a dialogue if there has been none. */
action_fn ui_session;
action_fn ui_restart;
/* Starts one whose first lines are the snippet. */
action_fn ui_feed;
action_fn ui_send;
/* Its key deletes instead, while the line has text. */
action_fn ui_eof;
/* `value`: 1 for an older line, -1 for a newer one. */
action_fn ui_typed;
/* With no dialogue going on, its key does what it does elsewhere. */
action_fn ui_kill;
action_fn ui_keep;
action_fn ui_add_session;
/* For the REPL, which has no pane: says what does the same there. */
action_fn act_session;

/* Types a paste: its whole lines are sent, and the rest stays in the line. */
bool dialogue_paste(struct screen *screen, const struct buf *paste, struct error *error);
