/* Text to read: the help, and the last page that a command gave, such as a report or a diff. */
#pragma once

#include "console/views/view.h"

/* Zero-initialise it. */
struct page {
    char *title; /* NULL if it has no text yet */
    struct pager pager;
    const struct view *behind; /* where it goes back to */
};

extern const struct view result_view;
extern const struct view help_view;

/* `choices` may be NULL. */
void page_set(struct page *page, const char *title, const char *text,
              const struct choices *choices);
/* `view` is one of the two above. */
void page_open(struct screen *screen, const struct view *view);
/* False if no page is open. */
bool page_close(struct screen *screen);
void page_free(struct page *page);
