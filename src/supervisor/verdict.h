/* From the evidence to the verdict. */
#pragma once

#include "supervisor/run.h"

/* Completes the result of a run that is over. */
void verdict_of_run(struct run *run);
/* What a run that goes on has come to, without its output. The run is left as it was. */
void verdict_so_far(struct run *run, struct result *result);
/* Adds a breach that only further runs could show to a result that is complete. */
void verdict_add_breach(struct result *result, enum breach_kind kind, const char *detail);

/* The result for bytes that are not text, which no child needs to see. */
void verdict_of_undecodable(const struct fork_server *server, const struct order *order,
                            const char *problem, struct result *result);
