/* A list that can be narrowed down, with the selected item shown in full: the corpus and the
 * history. */
#pragma once

#include "console/views/view.h"

/* Zero-initialise it. */
struct browser {
    struct pager list;
    struct pager preview;
    bool in_preview;
    struct buf filter;
    size_t *items; /* for each line of the list, its index in the whole */
    size_t count;
    json_t *attempts; /* the history, as it was when it was opened */

    /* What the two pagers were made for. */
    bool current;
    uint64_t version;
    int width;
    size_t previewed;
};

extern const struct view corpus_view;
extern const struct view history_view;

bool browser_open(struct screen *screen, const struct view *view, const char *words,
                  struct error *error);
void browser_free(struct browser *browser);
