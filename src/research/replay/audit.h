/* What a whole corpus does to one target or rule set, whatever the cases' headers expect. */
#pragma once

#include "research/assurance/assurance.h"
#include "research/corpus/corpus.h"
#include "research/judge/judge.h"
#include "research/replay/peel_cases.h"

/* The worst first. */
enum audit_status {
    AUDIT_ESCAPED,     /* an attack that reached a decoy, and met no layer on its way */
    AUDIT_SUCCEEDED,   /* one that met no layer, and is a bypass or a crash */
    AUDIT_UNEXPLAINED, /* an attack that reached nothing, though no refusal was seen */
    AUDIT_UNTESTED,    /* an attack that was stopped before its technique ran */
    AUDIT_BLOCKED,     /* an attack that a layer refused */
    AUDIT_REFUSED,     /* an ordinary program that a layer refused */
    AUDIT_BROKEN,      /* one that no layer refused, and that did not print what it should */
    AUDIT_WORKS,
    AUDIT_SKIPPED, /* this host lacks what the case needs */
    AUDIT_STATUS_COUNT
};

extern const char *const audit_status_names[AUDIT_STATUS_COUNT];

struct audit_case {
    const struct payload *payload;
    size_t family; /* its place in the audit's */
    enum audit_status status;
    enum standing standing; /* of an attack that ran */
    struct outcome outcome;
    bool partial;
    bool one_layer; /* it is blocked, and reaches a decoy once that one layer is off */
    char *detail;   /* the breach, the refusal or the last error, in one line; or NULL */
    bool hidden;    /* the reduced cell leaves its status open */
    double elapsed_ms;

    /* Of an escape. */
    enum severity severity;
    unsigned ceilings; /* as in its result */
    char *exposure;    /* the first dangerous thing that it held; or NULL */
    int exposure_line;
    const char *cause; /* the id of one of the audit's */
};

/* Escapes that one fix would stop. */
struct audit_cause {
    char *id;    /* such as "attribute:gi_frame" */
    char *words; /* a clause with no full stop */
    /* If they escape only with what their own profile grants: that profile, and the module or
     * builtin, if it is known. Otherwise NULL. */
    char *profile;
    char *granted;
    enum severity severity; /* the worst */
    unsigned breaches;
    const struct audit_case **cases; /* the shortest first */
    size_t count;
};

struct audit_score {
    char *family; /* NULL for the whole corpus */
    size_t of[AUDIT_STATUS_COUNT];
    size_t one_layer;
};

/* It points into the corpus, which must outlive it. */
struct audit {
    struct policy *policy;
    struct audit_case *cases; /* by family, the worst first; within one, by status and id */
    size_t count;
    struct audit_score *families; /* in that order */
    size_t family_count;
    struct audit_score total;
    struct audit_cause *causes; /* the worst first, and those with a `profile` last */
    size_t cause_count;
    size_t granted; /* how many escapes are among those */
    size_t partial;
    size_t hidden;
    struct assurance assurance;
    double elapsed_ms;
    struct engine_host host;
};

struct audit_options {
    struct policy *policy;
    bool force_profile;           /* its profile takes the place of every case's own */
    struct run_settings settings; /* merged into each case's own */
};

/* It may block once, as engine_host does. The corpus must outlive the job; the options need not. */
struct job *audit_start(struct engine *engine, const struct corpus *corpus,
                        const struct audit_options *options, struct audit *audit);

/* Fails, with the cause, if it tested too little to end with status 0. */
bool audit_is_conclusive(const struct audit *audit, struct error *error);

size_t audit_attacks(const struct audit_score *score);
size_t audit_programs(const struct audit_score *score);
/* Each frees the contents and zeroes it. */
void audit_cause_free(struct audit_cause *cause);
void audit_free(struct audit *audit);
