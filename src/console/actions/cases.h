/* Actions on the corpus. */
#pragma once

#include "console/actions/action.h"

action_fn act_corpus;
action_fn act_folder;
action_fn act_load;
action_fn act_add;
action_fn act_replay;
action_fn act_audit;
action_fn act_diff;

/* Says that a level hides the attacks or, after a !, has them shown. */
void cases_mind_spoilers(struct invocation *call);
/* Puts the case's code in the editor, and takes on its profile and its settings. */
bool cases_load(struct session *session, const struct payload *payload, struct error *error);
