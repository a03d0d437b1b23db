/* What an object is, and which of its members the policy withholds, asked inside the cell. */
#pragma once

#include "engine/engine.h"

/* Under a target, each member takes a run of its own. */
#define INSPECT_TRIAL_LIMIT 500

/* Gives the answer of guest/inquiry/members_answer.h for the request's snippet and question. A
 * target's rules cannot be asked, so with `tries_target` each member is spelled to it, and
 * "untried" counts those past the limit. The caller drops the answer however the job ends. */
struct job *inspect_start(struct engine *engine, const struct request *request, bool tries_target,
                          json_t **answer);

/* The answer in the result of any inquiry; if it has none, {"error"} with the reason. */
json_t *inspect_read_answer(const struct result *result);
