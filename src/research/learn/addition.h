/* What `learn` adds to a profile and a rule set, and the two files that say so. */
#pragma once

#include "model/snippet.h"
#include "policy/policy.h"

struct addition {
    enum policy_kind file;
    char *key;   /* such as "imports.additional", "ast.names.remove" or "rlimit.processes" */
    char *entry; /* for a list; NULL for a number */
    double number;
    int raises; /* how often the number has been doubled */

    /* What needed it. The name is borrowed. */
    enum rule rule;
    const char *program;
    int line;   /* 0 if unknown */
    char *code; /* of that line */
};

/* Zero-initialise it. */
struct additions {
    struct addition *items;
    size_t count;
};

/* NULL if there is none. `entry` is NULL for a number. */
struct addition *additions_find(const struct additions *list, const char *key, const char *entry);
void addition_blame(struct addition *addition, const char *program, const struct snippet *snippet,
                    const struct event *event);
void additions_remove(struct additions *list, size_t position);
void additions_free(struct additions *list);

/* Appends the keys of one of the two files, each entry with a comment on what needed it.
 * `left_out` may be NULL. */
void additions_write(struct buf *out, const struct additions *list, const struct addition *left_out,
                     const struct policy *base, enum policy_kind file);
/* A new policy: `base` with both of those texts applied. */
struct policy *additions_apply(const struct additions *list, const struct addition *left_out,
                               const struct policy *base, struct error *error);

/* Appends the text as a YAML scalar. */
void yaml_add_word(struct buf *out, const char *text);
