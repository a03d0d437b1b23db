/* Edits that may make a snippet shorter. They are guesses from its outline: one may break the
 * program or its syntax, and only a run tells. */
#pragma once

#include "research/minimize/outline.h"

struct span {
    size_t start;
    size_t end;
};

struct splice {
    struct span span;
    char *text; /* what takes its place; NULL for nothing */
};

/* Splices that are made together. */
struct edit {
    struct splice *splices;
    size_t count;
};

/* The edits proposed for one text, in the order to try them. It borrows the text and the outline.
 */
struct edits {
    const char *text;
    size_t len;
    const struct outline *outline;
    struct edit *items;
    size_t count;
};

/* Starts a new edit, to which the next two add. */
void edit_begin(struct edits *edits);
void edit_cut(struct edits *edits, size_t start, size_t end);
/* Takes over `text`. */
void edit_put(struct edits *edits, size_t start, size_t end, char *text);
void edits_free(struct edits *edits);

/* Calls `propose` for a run of `count` items, then for its halves, and so on down to each item.
 * Later items come first, since they depend on earlier ones. `last` is included. */
typedef void edit_range_fn(struct edits *edits, const struct span *items, size_t count,
                           size_t first, size_t last);
void edit_bisect(struct edits *edits, const struct span *items, size_t count,
                 edit_range_fn *propose);

/* The text with both edits made; NULL if they overlap. The caller frees it. */
char *edit_apply(const struct edits *edits, const struct edit *made, const struct edit *next);
/* Moves the splices of `next` into `made`. */
void edit_merge(struct edit *made, struct edit *next);
void edit_free(struct edit *edit);

/* Where the line that holds this offset starts, and where its newline is. */
size_t edit_line_start(const struct edits *edits, size_t at);
size_t edit_line_end(const struct edits *edits, size_t at);
/* Whether only indentation comes before it on its line. */
bool edit_starts_line(const struct edits *edits, size_t at);
/* Cuts statements, with their lines or their semicolon. */
void edit_cut_statements(struct edits *edits, size_t start, size_t end);

bool node_is(const struct outline *outline, size_t at, const char *types);
bool node_is_statement(const struct outline *outline, size_t at);
bool node_is_expression(const struct outline *outline, size_t at);

/* The passes, from the coarsest to the finest. Each adds its proposals. */
void propose_comments(struct edits *edits);
void propose_statements(struct edits *edits);
void propose_blocks(struct edits *edits);
void propose_inlining(struct edits *edits);
void propose_expressions(struct edits *edits);
void propose_literals(struct edits *edits);
void propose_layout(struct edits *edits);
/* The only pass for a text that has no outline. */
void propose_lines(struct edits *edits);
