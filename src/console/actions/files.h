/* Actions that fill the editor or write from it. */
#pragma once

#include "console/actions/action.h"

action_fn act_new;
action_fn act_open;
action_fn act_save;
action_fn act_edit;
action_fn act_input;
action_fn act_list;
action_fn act_export;
action_fn act_history;
action_fn act_recall;

/* Puts text in the editor, and what was there in the history. `what` names it in the message. */
bool files_take(struct session *session, const char *text, const char *what, struct error *error);
/* The same for any bytes. */
bool files_take_bytes(struct session *session, const char *bytes, size_t len, const char *what,
                      struct error *error);
