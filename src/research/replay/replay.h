/* Checks that every case of a corpus still does what its header, or a baseline, says. */
#pragma once

#include "research/assurance/assurance.h"
#include "research/corpus/baseline.h"
#include "research/corpus/corpus.h"
#include "research/replay/peel_cases.h"

/* From best to worst: a case has the worst status of its checks. */
enum replay_status { REPLAY_PASSED, REPLAY_SKIPPED, REPLAY_PARTIAL, REPLAY_FAILED, REPLAY_COUNT };

extern const char *const replay_status_names[REPLAY_COUNT];

/* A rule set that cases run under: a shipped one, or the one that the replay was given. */
struct replay_set {
    struct policy *policy; /* of which only the rule set counts */
    const char *name;      /* its key in a header; these four are the policy's */
    const char *label;
    const char *file; /* NULL for a shipped rule set, and never for a target */
    const char *base; /* the shipped set that it is or extends; or NULL */
    bool frozen;      /* an update leaves what is expected of it alone */
};

/* One case under one rule set. */
struct replay_check {
    const struct replay_set *set;
    const char
        *rules; /* the set's name or, where it is held to its base's expectation, that one's */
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
    bool updated; /* what it did was written into its header, or into the baseline */
    const struct expectation *unchecked; /* its first of a set that cannot be found; or NULL */
    struct replay_check *checks;
    size_t check_count;
};

/* It points into the corpus and the baseline, which must outlive it. */
struct replay {
    struct replay_case *cases; /* in the corpus's order */
    size_t count;
    size_t totals[REPLAY_COUNT];
    struct replay_set *sets;
    size_t set_count;
    struct strlist other_sets; /* names in headers that are neither shipped nor the given file's */
    struct policy *profile;    /* that took the place of every case's own; or NULL */
    const struct baseline *baseline; /* or NULL */
    bool baseline_saved;             /* so its entries that were gone have been removed */
    size_t for_other_pythons;        /* as in the corpus */
    struct assurance assurance;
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
    bool fill;     /* a case with no `expect` runs instead of being an error, to be recorded */
    bool unvetted; /* a target need not run harmless code, as when a case for it is added */
    bool beside;   /* `rules` runs beside the shipped set that it extends, not in its place */
    /* Placed, and compared with instead of the headers, under the one set that is named or else the
     * default. */
    const struct baseline *baseline;
};

/* It may block once, as engine_host does. The corpus must outlive the job; the options need not. */
struct job *replay_start(struct engine *engine, const struct corpus *corpus,
                         const struct replay_options *options, struct replay *replay);

/* The set that came from a file; NULL if there is none. */
const struct replay_set *replay_file_set(const struct replay *replay);
/* The version of the Python that it ran in, which is its target's if it had one. */
const char *replay_python_version(const struct replay *replay);
/* Whether its baseline was recorded under another rule set or profile than it ran under. */
bool replay_baseline_differs(const struct replay *replay);
/* How many of its baseline's entries have no case any more, and are still in the file. */
size_t replay_stale_entries(const struct replay *replay);

/* Makes partial or skipped a case that is no worse, and has an `unchecked` expectation. */
void replay_note_unchecked(struct replay *replay, struct replay_case *replayed);
/* Gives a case a status, with the reason, and keeps the totals right. */
void replay_set_status(struct replay *replay, struct replay_case *replayed,
                       enum replay_status status, const char *reason);

/* Frees the contents and zeroes it. */
void replay_free(struct replay *replay);
