/* A job on the session's corpus, which is read afresh for it, since a case may have been edited.
 * It prepares in small steps, so that typing goes on meanwhile. */
#pragma once

#include "console/session/session.h"

/* Starts the work itself, with the policy that was in use when it was asked for. */
typedef struct job *corpus_work_fn(struct session *session, struct policy *policy, void *state);

/* As session_start_job. Only while no job is going on. */
bool corpus_job_start(struct session *session, const struct job_kind *kind, void *state,
                      corpus_work_fn *work, struct error *error);
