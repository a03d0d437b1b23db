/* Saves a snippet as a new case, with what it does under both shipped rule sets. */
#ifndef RESEARCH_ADD_H
#define RESEARCH_ADD_H

#include "research/payload.h"

/* Zero is the default for all but the first three. */
struct add_request {
    const struct snippet *snippet; /* a header of its own gives the defaults for the rest */
    const char *folder;            /* made if it is missing */
    const char *name;              /* such as "frames/generator"; ".py" is added */
    const char *origin;            /* the snippet's file, from which its header names a profile */
    const char *title;             /* by default made from the name */
    enum payload_class class;
    bool class_given; /* false: a header's own class wins over CLASS_SANDBOX_ESCAPE */
    enum severity severity;
    const char *profile; /* a shipped name or a file's path */
    double timeout;
    bool cold;
    const struct strlist *tags;
    const char *link;
    const char *credit;
    const char *known_gap;
};

enum add_status {
    ADD_SAVED,
    ADD_REFUSED, /* it proves nothing for its class, or escapes hardened and is no known gap */
    ADD_FAILED,  /* the name is bad or taken, or running or writing failed */
};

/* Called once, from engine_dispatch; the job is gone by then. With ADD_SAVED comes the case as it
 * was saved, which is freed on return; with the others, why. */
typedef void add_done_fn(void *context, enum add_status status, const struct payload *saved,
                         const struct error *why);

struct add_job;

/* NULL if the request is bad or the name is taken: a case is never overwritten. The request is
 * copied. */
struct add_job *add_start(struct engine *engine, const struct add_request *request,
                          add_done_fn *done, void *context, struct error *error);
/* No callback follows, and nothing is saved. Accepts NULL, but not a job that is done. */
void add_cancel(struct add_job *job);

#endif
