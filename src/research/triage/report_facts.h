/* Gathers what a report says about a snippet. render/markdown.h writes it out. */
#pragma once

#include "research/judge/judge.h"
#include "research/minimize/minimize.h"
#include "research/mutate/mutate.h"
#include "research/triage/fix.h"

/* Zero-initialise it. If minimal.end is MINIMIZE_INVALID, there is nothing to report. */
struct report_facts {
    struct request request;   /* without its snippet; the policy is retained */
    struct payload header;    /* the snippet's own, if it has one: title, link and credit */
    struct minimized minimal; /* peels[0] is the peel that the report is about */
    size_t site_count;        /* folders of packages that the runs were given */
    bool models_reference;    /* the rule set is or extends `reference` */
    struct peel cold;         /* then: the minimal payload in a fresh interpreter */
    struct peel hardened;     /* then, and for a target: the same, warm, under `hardened` */
    bool fix_sought;
    struct fix fix;
    struct mutation respelled; /* if there is a fix: the minimal payload's respellings under it */
    size_t corpus_size;        /* 0 if there was none to look in */
    struct match match;
};

/* The request is copied. The cases to compare with are as for corpus_load_known, but a folder that
 * may be new, and is, stands for the shipped ones. */
struct job *report_facts_start(struct engine *engine, const struct request *request,
                               const char *corpus_folder, bool may_be_new,
                               struct report_facts *facts);
/* How the minimal payload stands. */
struct judgement report_facts_judge(const struct report_facts *facts);
/* Frees the contents and zeroes it. */
void report_facts_free(struct report_facts *facts);
