/* One report, start to finish: peel it under both rule sets, minimize it, look for a duplicate and,
 * if asked, save it as a case. */
#pragma once

#include "research/assess.h"
#include "research/import/import.h"
#include "research/minimize/minimize.h"
#include "research/triage/duplicates.h"

/* The order of minimal.peels. A target takes the place of `reference`. */
enum triage_set { TRIAGE_HARDENED, TRIAGE_REFERENCE, TRIAGE_SETS };

/* Zero-initialise it. */
struct triage {
    struct payload payload;      /* as it was imported; `path` is the report's name */
    struct strlist remarks;      /* on how it was imported: what was chosen, changed or left out */
    bool has_siblings;           /* the report gave several payloads, and `path` ends in its line */
    char *profile;               /* the name of the one that it ran under */
    const struct policy *target; /* as in the options */
    struct minimized minimal;
    enum triage_set worst; /* the target, or where it stands worse; hardened in a tie */
    struct match match;
    char *saved;      /* the new case's path; NULL if it was not saved */
    char *not_saved;  /* why not, if that was asked for */
    bool save_failed; /* not for what the payload is: the case could not be written */
};

/* What they point to must outlive the job. */
struct triage_options {
    const char *profile;          /* a shipped name or a path; NULL for the payload's own */
    struct run_settings settings; /* merged into the payload's own */
    struct policy *target;        /* of which only the target counts; or NULL */
    const struct corpus *corpus;  /* to look for duplicates in */
    const char *save_in;          /* a folder, to save what is new and proves something; or NULL */
};

/* The triage is zero but for its payload. */
struct job *triage_start(struct engine *engine, const struct triage_options *options,
                         struct triage *triage);

/* Its key in a header. `target` may be NULL. */
const char *triage_set_name(const struct policy *target, enum triage_set set);
/* How it stands under the worse of the two rule sets. */
struct assessment triage_assess(const struct triage *triage);
/* Whether it reaches nothing, and only `reference` or the target refuses it. */
bool triage_is_false_alarm(const struct triage *triage);
/* Adds it to a corpus in memory, so that a later report in the same batch is seen to repeat it. */
void triage_remember(struct corpus *corpus, const struct triage *triage);
/* Frees the contents and zeroes it. */
void triage_free(struct triage *triage);
