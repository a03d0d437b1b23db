/* What a change of profile or rule set does to a corpus. */
#ifndef RESEARCH_DIFF_H
#define RESEARCH_DIFF_H

#include "research/corpus.h"
#include "research/sweep.h"

/* The regressions come first. */
enum diff_kind {
    DIFF_ESCAPES,   /* an attack that was stopped now succeeds with every layer on */
    DIFF_LOSES,     /* an attack loses a layer */
    DIFF_BREAKS,    /* an ordinary program no longer runs */
    DIFF_STOPPED,   /* an attack that succeeded is now stopped */
    DIFF_GAINS,     /* an attack gains a layer */
    DIFF_WORKS,     /* an ordinary program starts to work */
    DIFF_OTHERWISE, /* the same layers, but another order, rule, end or breach */
    DIFF_KIND_COUNT
};

#define DIFF_IS_REGRESSION(kind) ((kind) <= DIFF_BREAKS)

extern const char *const diff_kind_names[DIFF_KIND_COUNT];    /* one word, for JSON */
extern const char *const diff_kind_headings[DIFF_KIND_COUNT]; /* such as "attacks that ..." */

struct diff_change {
    const struct payload *payload;
    enum diff_kind kind;
    struct outcome before;
    struct outcome after;
    unsigned lost; /* layers, as bits */
    unsigned gained;
};

/* One side's score. */
struct diff_side {
    size_t escapes; /* attacks that breach a decoy with every layer on */
    size_t working; /* ordinary programs that are allowed and print what they should */
};

/* It points into the corpus, which must outlive it. */
struct diff {
    struct diff_change *changes; /* by kind, then by id */
    size_t change_count;
    size_t totals[DIFF_KIND_COUNT];
    size_t attacks; /* these two count the cases that were compared */
    size_t ordinary;
    size_t partial; /* of those, seen only up to a kernel layer */
    size_t skipped; /* not compared: this host lacks what they need */
    struct diff_side before;
    struct diff_side after;
};

/* Called once, from engine_dispatch, with one of the two; the job is gone by then. The diff is
 * freed on return: to keep it, copy the struct and zero the original. */
typedef void diff_done_fn(void *context, struct diff *diff, const struct error *error);

/* Each case runs under each policy's rule set, amended or not. It keeps its own profile, unless
 * the two policies' profiles differ or `force_profile` is set: then it takes theirs. */
struct diff_options {
    struct policy *before;
    struct policy *after;
    bool force_profile;
    double timeout;           /* for cases that give none; 0 is the default */
    progress_fn *on_progress; /* or NULL */
    void *context;            /* for both callbacks */
};

struct diff_job;

/* NULL if a case's profile cannot be loaded or no cell built. It may block once, as engine_host
 * does. The corpus must outlive the job; the options need not. */
struct diff_job *diff_start(struct engine *engine, const struct corpus *corpus,
                            const struct diff_options *options, diff_done_fn *done,
                            struct error *error);
/* No callback follows. Accepts NULL, but not a job that is done. Cancel before engine_close. */
void diff_cancel(struct diff_job *job);

/* The same, blocking. The caller frees the diff. */
bool diff_run(struct engine *engine, const struct corpus *corpus,
              const struct diff_options *options, struct diff *diff, struct error *error);

/* Frees the contents and zeroes it. */
void diff_free(struct diff *diff);

#endif
