/* The things on a page that can be taken: routes, variants and levels. */
#pragma once

#include "base/error.h"
#include "render/style.h"

struct session;

struct choice {
    size_t line; /* of the page, from 0 */
    size_t line_count;
    char *text; /* what `take` is given */
};

/* Set `take`, and zero the rest. */
struct choices {
    bool (*take)(struct session *session, const char *text, struct error *error);
    struct choice *items;
    size_t count;
};

/* Appends the lines to the page, with the choice's number in the margin, and frees them. */
void choices_add(struct choices *choices, struct buf *page, struct style style, struct buf *lines,
                 const char *text);
/* For lines that show their number already. */
void choices_add_plain(struct choices *choices, struct buf *page, struct buf *lines,
                       const char *text);
/* NULL if the line belongs to none. */
const struct choice *choices_at_line(const struct choices *choices, size_t line);
void choices_free(struct choices *choices);
