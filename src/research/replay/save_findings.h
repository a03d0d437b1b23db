/* Keeps a hunt's findings as cases, which record what each does under the defence that was hunted.
 */
#pragma once

#include "engine/engine.h"
#include "research/hunt/hunt_outcome.h"

struct saved_finding {
    char *path;    /* of its case; NULL if it has none */
    bool is_new;   /* otherwise that case was there, has the same cause, and still gets through */
    char *problem; /* why it has no case; or NULL */
};

/* Zero-initialise it. It has an entry for each finding, at the finding's index. */
struct saved_findings {
    struct saved_finding *items;
    size_t count;
};

/* Makes the folder, and fails if no case could be written there. */
bool save_findings_prepare(const char *folder, struct error *error);

/* The request is the hunt's. It, the hunt and the folder's name must outlive the job. A finding
 * that cannot be saved is no failure of the job. */
struct job *save_findings_start(struct engine *engine, const struct request *request,
                                const struct hunt *hunt, const char *folder,
                                struct saved_findings *saved);

void saved_findings_free(struct saved_findings *saved);
