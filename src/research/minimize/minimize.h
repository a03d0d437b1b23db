/* Searches for the shortest snippet that peels as a given one does: the same layers in the same
 * order, each refusing by a rule that it used before, the same end and the same breaches. If it
 * exited with status 0, it still does. Its runs are watched: where it reaches no decoy, it keeps
 * its exposure instead. */
#pragma once

#include "research/minimize/vector.h"
#include "research/peel.h"

#define MINIMIZE_POLICIES 8

enum minimize_end {
    MINIMIZE_COMPLETE,  /* no edit that it knows makes it shorter */
    MINIMIZE_STOPPED,   /* it was cancelled, or is still going on: the best so far */
    MINIMIZE_INVALID,   /* unchanged: it is not valid Python */
    MINIMIZE_POINTLESS, /* unchanged: nothing refused it and it reached nothing */
    MINIMIZE_UNSTEADY,  /* unchanged: what was found did not peel the same way again */
};

struct minimize_progress {
    size_t runs;
    size_t original_bytes;
    size_t original_lines;
    size_t bytes; /* of the best so far */
    size_t lines;
    double elapsed_ms;
};

/* Zero-initialise it. */
struct minimized {
    struct snippet snippet;
    enum minimize_end end;
    /* Under the request's policy, then under each of `also`. They are the snippet's own, but for
     * MINIMIZE_STOPPED: then they are the original's, and may have no steps. */
    struct peel peels[MINIMIZE_POLICIES];
    struct vector vector; /* of the snippet; empty if it is invalid or was stopped */
    struct minimize_progress progress;
};

/* Zero is the default for each. */
struct minimize_options {
    struct policy *const *also; /* more policies, under which the peel must hold too */
    size_t also_count;          /* less than MINIMIZE_POLICIES */
    bool keep_stdout;           /* the last step must also print what it printed */
    bool is_escape;             /* it is known to be one, so its runs need no watch */
    const char *keep_word;      /* no edit may take the last of these out; or NULL. It is copied */
};

/* The request is copied. Its progress has a text, from minimize_describe. */
struct job *minimize_start(struct engine *engine, const struct request *request,
                           struct minimize_options options, struct minimized *minimized);

/* Appends such as "200 lines to 3 (5120 bytes to 88), 140 runs, 0.4 s". */
void minimize_describe(struct buf *out, const struct minimize_progress *progress);

/* Why the snippet is not as short as it might be, as a phrase; NULL for MINIMIZE_COMPLETE. */
const char *minimize_end_reason(enum minimize_end end);
/* Frees the contents and zeroes it. */
void minimized_free(struct minimized *minimized);
