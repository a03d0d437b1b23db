/* Searches for a small change to a rule set that blocks a payload, and finds what it costs. */
#pragma once

#include "research/triage/duplicates.h"
#include "research/triage/fix_cost.h"

/* Zero-initialise it. */
struct fix {
    char *yaml; /* the keys of a rule file; NULL if nothing that was tried blocks the payload */
    struct policy *policy; /* with that change */
    enum rule rule;        /* that then refuses it first */
    size_t tried;
    struct fix_cost cost;
};

struct fix_options {
    const struct vector *vector; /* read by fix_start alone */
    const struct corpus *corpus; /* must outlive the job */
    bool must_be_static;         /* a later layer blocks it already */
    unsigned breaches;           /* what it reaches, as bits */
};

/* The request is copied. */
struct job *fix_start(struct engine *engine, const struct request *request,
                      const struct fix_options *options, struct fix *fix);
void fix_free(struct fix *fix);
