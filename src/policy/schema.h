/* A table that maps a policy file's keys to a struct's fields. It drives reading, checking,
 * inheritance, the JSON form and freeing, so that a new key is one row. */
#pragma once

#include <jansson.h>

#include "base/strlist.h"
#include "policy/yaml.h"

enum field_type {
    FIELD_TEXT,   /* char * */
    FIELD_BOOL,   /* bool */
    FIELD_MODE,   /* bool, written as "enforce" (false) or "observe" (true) */
    FIELD_NUMBER, /* double, from `least` to `most` */
    FIELD_LIST,   /* strlist: a list replaces the parent's; {add, remove} amends it */
    FIELD_ADDED,  /* strlist: added to the parent's */
    FIELD_ALIAS,  /* strlist: added to that of another key, which shows it in the JSON form */
    FIELD_PAIRS,  /* strlist of "a.b", written as [a, b]: added to the parent's */
};

/* Says what is wrong with a text, or with one item of a list. */
typedef bool item_check_fn(const char *item, struct error *error);

struct list_entry {
    const char *text;
    bool quoted;                /* in the file */
    const struct strlist *list; /* that it is in */
};

/* Says why an item that passed its check can never match. */
typedef bool matchable_fn(const struct list_entry *entry, struct error *why);

struct field {
    const char *path; /* the keys that lead to it, joined by dots */
    enum field_type type;
    size_t offset;
    item_check_fn *check;
    double least;
    double most;
    matchable_fn *matchable;
    bool refuses;    /* so an entry that cannot match leaves a hole, and is an error */
    bool takes_text; /* not names: an entry in plain quotes is taken letter for letter */
};

struct schema {
    const struct field *fields;
    size_t count;
    /* If not NULL, called before a file is applied to what its parent left. */
    bool (*prepare)(void *filled, const struct yaml_tree *tree, struct error *error);
};

/* Entries that could not match when they were read. Zero-initialise it. */
struct suspects {
    struct suspect *items;
    size_t count;
};

/* Applies one file over the present values. The top-level key `extends` is let through. */
bool schema_apply(const struct schema *schema, void *filled, const struct yaml_tree *tree,
                  struct suspects *suspects, struct error *error);
/* Once every file is applied, since a later one may mend a list: adds a message for each suspect
 * that is still there and still cannot match, and frees them all. Those of a list that refuses go
 * to `errors`, and the rest to `warnings`. */
void schema_judge(struct suspects *suspects, struct strlist *errors, struct strlist *warnings);

json_t *schema_to_json(const struct schema *schema, const void *source);
/* Fills a zeroed struct from schema_to_json's output. */
void schema_from_json(const struct schema *schema, void *filled, const json_t *json);

/* Frees and zeroes the fields whose paths start with `prefix`. */
void schema_clear(const struct schema *schema, void *filled, const char *prefix);
