/* Searches for a small change to a rule set that blocks a payload, and finds what it costs. */
#ifndef RESEARCH_FIX_H
#define RESEARCH_FIX_H

#include "research/vector.h"

/* Zero-initialise it. */
struct fix {
    char *yaml;     /* the keys of a rule file; NULL if nothing that was tried blocks the payload */
    enum rule rule; /* that then refuses it first */
    size_t tried;
    size_t ordinary;       /* ordinary cases that ran before the change, and were run with it */
    struct strlist breaks; /* the ids of those that no longer run */
};

/* Called once, from engine_dispatch, with one of the two; the job is gone by then. The fix is freed
 * on return: to keep it, copy the struct and zero the original. */
typedef void fix_done_fn(void *context, struct fix *fix, const struct error *error);

struct fix_options {
    const struct vector *vector; /* read by fix_start alone */
    const struct corpus *corpus; /* must outlive the job */
    bool must_be_static;         /* a later layer blocks it already */
    unsigned breaches;           /* what it reaches, as bits */
    void *context;
};

struct fix_job;

/* The request and its snippet are copied. */
struct fix_job *fix_start(struct engine *engine, const struct request *request,
                          const struct fix_options *options, fix_done_fn *done);
/* No callback follows. Accepts NULL, but not a job that is done. */
void fix_cancel(struct fix_job *job);
void fix_free(struct fix *fix);

#endif
