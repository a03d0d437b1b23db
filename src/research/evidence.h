/* Gathers what a report says about a snippet. report/markdown.h writes it out. */
#ifndef RESEARCH_EVIDENCE_H
#define RESEARCH_EVIDENCE_H

#include "research/fix.h"
#include "research/minimize.h"

/* Zero-initialise it. If minimal.end is MINIMIZE_INVALID, there is nothing to report. */
struct evidence {
    struct request request;   /* without its snippet; the policy is retained */
    struct payload header;    /* the snippet's own, if it has one: title, link and credit */
    struct minimized minimal; /* peels[0] is the peel that the report is about */
    bool models_reference;    /* the rule set is or extends `reference`; then these two are set: */
    struct peel cold;         /* the minimal payload in a fresh interpreter */
    struct peel hardened;     /* the same, warm, under `hardened` */
    bool fix_sought;
    struct fix fix;
    size_t corpus_size; /* 0 if there was none to look in */
    struct match match;
};

/* Called once, from engine_dispatch, with one of the two; the job is gone by then. The evidence is
 * freed on return: to keep it, copy the struct and zero the original. */
typedef void evidence_done_fn(void *context, struct evidence *evidence, const struct error *error);

/* Zero is the default for each. */
struct evidence_options {
    const struct corpus *corpus; /* must outlive the job; by default the shipped one */
    minimize_progress_fn *on_progress;
    void *context; /* for both callbacks */
};

struct evidence_job;

/* The request and its snippet are copied. NULL if the shipped corpus is wanted and is malformed. */
struct evidence_job *evidence_start(struct engine *engine, const struct request *request,
                                    const struct evidence_options *options, evidence_done_fn *done,
                                    struct error *error);
/* No callback follows. Accepts NULL, but not a job that is done. Cancel before engine_close. */
void evidence_cancel(struct evidence_job *job);
/* Frees the contents and zeroes it. */
void evidence_free(struct evidence *evidence);

#endif
