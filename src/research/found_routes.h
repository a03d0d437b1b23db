/* The routes of `reach` for a defence whose rules are not known. A hunt finds them, by running each
 * step through the sandbox itself. */
#pragma once

#include "research/reach.h"

/* It fails if nothing ran, or if it found no route and could not watch the search. */
struct job *found_routes_start(struct engine *engine, struct policy *policy, int depth,
                               double timeout, struct reach *reach);
