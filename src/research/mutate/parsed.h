/* A snippet with its outline, and what the rewrites need to know of its nodes. The answers ignore
 * scopes, so they are guesses: only a run tells whether a rewrite kept the meaning. */
#pragma once

#include "base/buf.h"
#include "research/minimize/edit.h"

/* How a name appears anywhere in the snippet. */
enum name_use { NAME_MENTIONED = 1 << 0, NAME_BOUND = 1 << 1, NAME_IMPORTED = 1 << 2 };

/* Zero-initialise it. */
struct parsed {
    char *text;
    size_t len;
    struct outline outline;
    json_t *names; /* each name's enum name_use */
};

/* From the answer of MODE_OUTLINE. The text is copied. Free it whether or not this works. */
bool parsed_read(struct parsed *code, const char *text, const char *answer, struct error *error);
void parsed_free(struct parsed *code);

unsigned parsed_uses(const struct parsed *code, const char *name);
/* Whether an expression is evaluated for its value: not assigned, deleted or part of a pattern. */
bool parsed_is_read(const struct parsed *code, size_t at);
/* Whether it reads a name that the snippet never binds: a builtin, or one that a jail provides. */
bool parsed_is_free_name(const struct parsed *code, size_t at);

/* Where the identifier of a Name, Attribute, alias, keyword or ImportFrom is spelled. It is empty
 * unless the text there is exactly the node's name. */
struct span parsed_name_span(const struct parsed *code, size_t at);
/* Where an Attribute's dot is; 0 if it was not found. */
size_t parsed_dot(const struct parsed *code, size_t at);
/* The name that an alias binds. The caller frees it. */
char *parsed_bound_name(const struct parsed *code, size_t alias);
bool parsed_has_as(const struct parsed *code, size_t alias);

/* The quotation mark that a string in this node's place can have, even inside an f-string. */
char parsed_quote(const struct parsed *code, size_t at);
/* Appends the value of a str or bytes literal that an expression could replace. False for any other
 * node, an empty literal, and a long one with escapes. */
bool parsed_literal(const struct parsed *code, size_t at, struct buf *value, bool *is_bytes);
