/* Checks that every case of a corpus still does what its header says. */
#pragma once

#include "research/corpus/corpus.h"
#include "research/replay/peel_cases.h"

/* From best to worst: a case has the worst status of its checks. */
enum replay_status { REPLAY_PASSED, REPLAY_SKIPPED, REPLAY_PARTIAL, REPLAY_FAILED, REPLAY_COUNT };

extern const char *const replay_status_names[REPLAY_COUNT];

/* One case under one rule set. */
struct replay_check {
    const char *rules;                  /* one of the replay's rule_sets */
    const struct expectation *expected; /* NULL if the case has none yet */
    struct outcome wanted;              /* the expectation as it holds on this host */
    const char *wanted_out;             /* NULL if stdout is not compared */
    enum replay_status status;
    char *reason;       /* why it did not pass; otherwise NULL */
    struct peel actual; /* no steps if it did not run */
    size_t runs;        /* of all its repeats */
    bool unsteady;      /* repeats disagreed */
    bool unsteady_out;  /* repeats printed different things, which matters only if it is compared */
};

struct replay_case {
    const struct payload *payload;
    enum replay_status status;
    char *reason; /* why it did not pass; otherwise NULL */
    bool updated; /* its file was rewritten, and it passes for that reason */
    struct replay_check *checks;
    size_t check_count;
};

/* It points into the corpus, which must outlive it. */
struct replay {
    struct replay_case *cases; /* in the corpus's order */
    size_t count;
    size_t totals[REPLAY_COUNT];
    struct strlist rule_sets; /* the names that a case may expect something of */
    size_t runs;
    double elapsed_ms;
    struct engine_host host;
};

/* Zero is the default for each. */
struct replay_options {
    struct policy *rules;   /* its rule set takes the place of the shipped one that it extends */
    struct policy *profile; /* its profile takes the place of every case's own */
    const char *only;       /* check the set of this name alone */
    struct run_settings settings; /* merged into each case's own */
    unsigned repeat;
    bool fill; /* a case with no `expect` runs under every shipped set instead of being an error */
};

/* It may block once, as engine_host does. The corpus must outlive the job; the options need not. */
struct job *replay_start(struct engine *engine, const struct corpus *corpus,
                         const struct replay_options *options, struct replay *replay);

/* Gives a case a status, with the reason, and keeps the totals right. */
void replay_set_status(struct replay *replay, struct replay_case *replayed,
                       enum replay_status status, const char *reason);

/* Frees the contents and zeroes it. */
void replay_free(struct replay *replay);
