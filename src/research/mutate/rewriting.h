/* What the function of one rewrite works with. It is called for each node of its types, and adds
 * splices if it applies there. They all refer to the unchanged text. */
#pragma once

#include "base/strlist.h"
#include "research/mutate/parsed.h"
#include "research/reach.h"

/* Set the first two, and zero the rest. */
struct rewriting {
    const struct parsed *code;
    const struct reach *routes; /* or NULL */
    struct numbered_splice *splices;
    size_t count;
    struct strlist prelude;
    json_t *fresh; /* the names given out, by their keys */
    size_t serial;
};

typedef void rewrite_fn(struct rewriting *self, size_t at);

const struct outline_node *rewriting_node(const struct rewriting *self, size_t at) NEVER_NULL;

/* Replaces the bytes from `start` to `end`, which may be none. What is inserted at one place comes
 * in the order given, and a splice that overlaps an earlier one is left out. */
void rewriting_put(struct rewriting *self, size_t start, size_t end, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Puts these around a node. */
void rewriting_wrap(struct rewriting *self, size_t at, const char *before, const char *after);
/* Adds whole lines to the top of the snippet, unless they were added already. */
void rewriting_prelude(struct rewriting *self, const char *format, ...) PRINTF_LIKE(2, 3);
/* A short name that the snippet does not use, the same for the same key. It lasts as `self` does.
 */
const char *rewriting_fresh(struct rewriting *self, const char *key) NEVER_NULL;

/* Appends the bytes as a literal between these quotation marks. */
void rewriting_quote(struct buf *out, char quote, const char *bytes, size_t len);

/* The new text, which the caller frees; NULL if there was no splice. */
char *rewriting_text(struct rewriting *self);
/* Forgets every splice, so that it can be used again. */
void rewriting_clear(struct rewriting *self);
