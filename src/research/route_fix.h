/* Finds the change to a rule set that closes a route, and others of its kind. */
#pragma once

#include "research/reach.h"

/* Fills each route's `fix`. The policy and the routes must outlive the job. */
struct job *route_fixes_start(struct engine *engine, const struct policy *policy,
                              struct reach *reach);
