/* What a hunt could not try. A clean result means nothing without it. */
#pragma once

#include "research/hunt/search.h"

/* Fills in the hunt's `not_tried`, for the end that it has come to. `left` counts the trials that
 * were still queued. */
void omissions_list(const struct search *search, size_t left);
