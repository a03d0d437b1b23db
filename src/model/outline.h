/* The outline of a Python file: its statements, how they nest, and the tokens of each.
 *
 * It serves to say why a jail did what it was seen to do. Python's own parser cannot: in the jail's
 * interpreter it would add classes that the jail could find, and another version may not know the
 * jail's syntax. The file has been compiled already, so any other text gives some harmless outline.
 */
#pragma once

#include "base/buf.h"

#include <stdbool.h>

/* A longer text gets an empty outline. */
#define OUTLINE_TEXT_LIMIT (256 * KIB)

enum token_kind { TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SIGN };

struct outline_token {
    enum token_kind kind;
    char *text; /* as it is written, with a string's prefix and quotes */
    int depth;  /* how many brackets are open around it */
    bool follows_space;
};

/* One logical line. In `if x: y`, the head and the body are a statement each. */
struct statement {
    const struct outline *outline;
    struct outline_token *tokens; /* a head's final colon is left out */
    size_t token_count;           /* at least 1 */
    int first_line;
    int last_line;
    int indent;
    bool is_head;
    bool is_inline; /* it shares its head's line */
    const struct statement *parent;
    const struct statement *end; /* its body lies between it and this one */
    unsigned traits;             /* see jail_traits.h */
};

struct outline {
    char *name;
    struct statement *statements;
    size_t count;
};

/* The text is UTF-8, with "\n" at the end of each line. */
struct outline *outline_new(const char *name, const char *text);
/* For a file's bytes, in whatever way it was saved. */
struct outline *outline_of_bytes(const char *name, const struct buf *bytes);
/* Accepts NULL. */
void outline_free(struct outline *outline);

/* The functions that give a statement give NULL if there is none. */

/* The first that has this line. */
const struct statement *outline_at(const struct outline *outline, int line);
const struct statement *statement_inline_body(const struct statement *statement);
/* The next one of the same block. */
const struct statement *statement_next(const struct statement *statement);
const struct statement *statement_previous(const struct statement *statement);
/* The `def` that it lies in. */
const struct statement *statement_function(const struct statement *statement);

/* In each, `words` is a list with spaces between them. */
bool statement_starts_with(const struct statement *statement, const char *words);
/* False past its last token. */
bool statement_token_is(const struct statement *statement, size_t at, const char *words);
/* Whether it uses the name, which may be inside an f-string. */
bool statement_mentions(const struct statement *statement, const char *name);
/* Whether that token is a name which the statement gives a value, or adds to. */
bool statement_sets(const struct statement *statement, size_t at);
/* Appends it on one line, without comments, and cut with "..." at about `limit` bytes. */
void statement_quote(struct buf *out, const struct statement *statement, size_t limit);
