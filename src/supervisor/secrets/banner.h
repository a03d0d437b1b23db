/* A target's *banner* is what it prints by itself, wherever in the output that is. It may depend on
 * the secret, as a checksum does, and that is no leak by the snippet. So it is learned from runs of
 * the control's snippet, and taken out of the other runs before they are compared. */
#pragma once

#include "supervisor/secrets/dependence.h"

/* Zero-initialise it. */
struct banner {
    struct sample controls[2]; /* the first run with the secret, and the first with its twin */
    size_t runs;
    struct dependence dependence; /* over all the runs */
};

/* Takes over the sample of a control run. The first has the secret, and the second its twin. */
void banner_add(struct banner *banner, struct sample *sample, bool with_twin);
/* Makes a copy of the sample without the banner. If that does not depend on the secret, the copy is
 * whole. */
void banner_subtract(const struct banner *banner, const struct sample *sample, bool with_twin,
                     struct sample *rest);
/* Frees the contents and zeroes it. */
void banner_free(struct banner *banner);
