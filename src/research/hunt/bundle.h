/* Several candidates in one run, each in a `try` of its own. Most candidates come to nothing, and a
 * bundle shows that for all of them at once. Whatever it leaves in doubt is run again by itself. */
#pragma once

#include "research/hunt/search.h"

#define BUNDLE_SIZE 12

/* Zero-initialise it. Its members all ask for their value, or none does. */
struct bundle {
    struct hunt_attempt *members[BUNDLE_SIZE];
    size_t count;
    struct hunt_attempt whole;
};

/* Whether the sandbox takes such a program. */
bool bundles_are_possible(const struct search *search);
/* Writes the whole's text and question. */
void bundle_write(const struct search *search, struct bundle *bundle);
/* After the run of the whole: gives a member its outcome. False if that is in doubt. */
bool bundle_settles(const struct bundle *bundle, size_t member);
