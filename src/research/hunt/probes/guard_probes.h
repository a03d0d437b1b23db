/* Tests the guards themselves. Where a snippet can rebind the name of one, that becomes a detour
 * for every kind of step. */
#pragma once

#include "research/hunt/search.h"

/* Tries each form of binding on the guards among the names of a survey's answer. */
void probe_guards(struct search *search, const json_t *answer);
