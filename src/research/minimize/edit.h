/* The edits that the tool `edits` proposes for a text. They are guesses: one may break the program
 * or its syntax, and only a run tells. */
#pragma once

#include <jansson.h>

#include "base/error.h"

struct splice {
    size_t start; /* in bytes */
    size_t end;
    char *text; /* what takes its place */
};

/* Splices that are made together. */
struct edit {
    struct splice *splices;
    size_t count;
    int pass; /* those of one pass come together, and a coarser pass first */
};

/* The edits for one text, in the order to try them. Set the text, which it borrows, and zero the
 * rest. */
struct edits {
    const char *text;
    size_t len;
    struct edit *items;
    size_t count;
    bool more; /* the tool has another page of them */
};

/* Adds a page of the tool's answer, which may be NULL. Fails unless it all lies within the text. */
bool edits_add_page(struct edits *edits, json_t *page, struct error *error);
void edits_free(struct edits *edits);

/* The text with both edits made, which the caller frees; NULL if they overlap or split a character.
 */
char *edit_apply(const struct edits *edits, const struct edit *made, const struct edit *next);
/* Moves the splices of `next` into `made`. */
void edit_merge(struct edit *made, struct edit *next);
void edit_free(struct edit *edit);
