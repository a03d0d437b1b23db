/* Tells output that follows a secret from output that merely varies.
 *
 * The same snippet runs with a secret and with its twin. The output depends on the secret if a mark
 * is in every run with one of the two and in no run with the other. Times, addresses and random
 * numbers lose their marks within a few runs. */
#pragma once

#include "supervisor/secrets/marks.h"

/* The marks that are still in the running, for the secret and for its twin. */
struct dependence {
    uint64_t *marks[2];
    size_t counts[2];
};

/* From the first run with each. */
void dependence_begin(struct dependence *dependence, const struct sample *secret,
                      const struct sample *twin);
/* Drops the marks that a further run speaks against. */
void dependence_add(struct dependence *dependence, const struct sample *sample, bool with_twin);
size_t dependence_marks(const struct dependence *dependence);
/* Those of both sides. */
struct mark_set dependence_mark_set(const struct dependence *dependence);
/* In how many of those marks the sample is like the runs with the twin. */
size_t dependence_departures(const struct dependence *dependence, const struct sample *sample);
void dependence_free(struct dependence *dependence);
