/* A snippet's syntax tree as the cell described it, in answer to MODE_OUTLINE. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* The root is node 0, so 0 also stands for "no such node". Each node precedes its descendants. */
struct outline_node {
    const char *type;  /* such as "Call" */
    const char *field; /* of the parent, such as "body" */
    const char *name;  /* its identifier or short string; or "" */
    size_t start;      /* in bytes; a node with no position of its own spans its children */
    size_t end;
    size_t parent;
    size_t child; /* the first */
    size_t next;  /* sibling */
};

/* Zero-initialise it. */
struct outline {
    struct outline_node *nodes;
    size_t count;
    json_t *json; /* holds the strings */
};

/* The answer for a text with no statement. */
#define OUTLINE_EMPTY "{\"nodes\": [[\"Module\", \"\", 0, 0, 0, \"\"]]}"

/* Checks the answer, which may be NULL, against a text of `len` bytes. Free the outline either way.
 */
bool outline_parse(struct outline *outline, const char *answer, size_t len, struct error *error);
void outline_free(struct outline *outline);

/* Whether the word is among those that spaces separate in `list`. */
bool outline_among(const char *word, const char *list);
/* The first child in that field, or 0. */
size_t outline_child(const struct outline *outline, size_t parent, const char *field);
