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

struct added;

/* Starts the job that saves the request's snippet under the call's name, class and title. It takes
 * over `added`, which is the job's state, or the start of that. */
bool cases_add(struct invocation *call, const struct request *request, const struct job_kind *kind,
               struct added *added);
/* As that job's `conclude`. */
void cases_conclude_add(struct session *session, void *state, bool done);
