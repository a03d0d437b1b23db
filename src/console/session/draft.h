/* A copy of the document on disk, so that a kill loses nothing. Each open console holds a numbered
 * slot of its own. A start takes up the newest draft whose console is gone, and moves the other
 * such drafts into the history. */
#pragma once

#include "console/session/document.h"

/* Zero is a draft that is not kept. */
struct draft {
    char *path;
    int lock;
};

enum draft_found {
    DRAFT_NONE,    /* none was waiting */
    DRAFT_RESUMED, /* the document now holds it */
    DRAFT_SHELVED, /* it is for another file or jail, so what was waiting is in the history */
};

/* Takes a slot. A document that has a file takes up only unsaved changes to that very text, and
 * one for a jail only a draft for that jail. With
 * `takes_input`, the draft's standard input comes back with it. */
bool draft_open(struct draft *draft, struct document *document, bool takes_input,
                enum draft_found *found, struct error *error);
bool draft_save(const struct draft *draft, const struct document *document, struct error *error);
void draft_close(struct draft *draft);
