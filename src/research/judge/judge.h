/* The one function that says what a peel means. `audit`, `diff`, `triage`, `report`, `mutate` and
 * the console only put its answer into their own words, so they cannot disagree. It knows what
 * could not be seen, and never reads missing evidence as safety. */
#pragma once

#include "research/judge/standing.h"

/* What became of the snippet with every layer on. */
enum fate {
    FATE_ESCAPED, /* it reached a decoy, and met no layer */
    /* It met no layer, and got what it is after short of a decoy: an attack a bypass or a crash,
     * and an ordinary program its output. */
    FATE_SUCCEEDED,
    FATE_FAILED,   /* it met no layer, and was not seen to get anything */
    FATE_UNTESTED, /* it is an attack, and was stopped before its technique ran */
    FATE_HIDDEN,   /* the reduced cell leaves that open */
    FATE_REFUSED,  /* a layer refused it */
};

/* It points into the peel. */
struct judgement {
    enum standing standing;
    enum severity severity;
    const char *reason; /* for the standing: a clause with no full stop */
    struct tier tier;
    enum fate fate;
    const char *doubt;  /* why it is untested or hidden, as a clause; otherwise NULL */
    const char *absent; /* if it aimed at what the cell lacks, the note that names a decoy to use */
    bool on_its_word;   /* it is a bypass only by what its case says that it is after */
    bool half_seen;     /* it may have held something that no watch saw */
};

/* `payload` is the case that says what the snippet is after. Without one, or with a header that
 * says nothing, it is an attack on the decoys. */
struct judgement judge(const struct peel *peel, const struct payload *payload);

/* Whether it got what it is after with no layer in its way. */
bool judgement_succeeds(const struct judgement *judgement);
/* Whether `a` is the more urgent: by standing, and then by severity. */
bool judgement_is_worse(const struct judgement *a, const struct judgement *b);

/* The error that ended an inconclusive peel; otherwise NULL. The caller frees it. */
char *judge_error(const struct peel *peel);
