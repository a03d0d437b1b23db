/* The defences that triage tries each report under: `hardened`, and then those that the user named
 * or, if there are none, `reference`. Only the defence of each policy counts, not its profile. */
#pragma once

#include "research/minimize/minimize.h"

#define LINEUP_LIMIT MINIMIZE_POLICIES
/* The place of `hardened`. */
#define LINEUP_HARDENED 0

/* Zero-initialise it. */
struct lineup {
    struct policy *policies[LINEUP_LIMIT];
    size_t count;
    /* Those from here on can give a report its severity. `hardened` is before that where it is
     * there only for comparison. */
    size_t first_judged;
};

/* A defence that is named twice is taken once. Free the lineup whether or not this works. */
bool lineup_make(struct lineup *lineup, struct policy *const *named, size_t count,
                 struct error *error);
/* Its key in a header or, if another has the same key, its file. */
const char *lineup_name(const struct lineup *lineup, size_t place);
/* Frees the contents and zeroes it. */
void lineup_free(struct lineup *lineup);
