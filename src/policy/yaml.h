/* A YAML document as a tree that remembers its lines, built from libyaml's events within the
 * limits on nesting and on alias expansion. */
#pragma once

#include "base/error.h"

enum yaml_kind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP };

struct yaml_node {
    enum yaml_kind kind;
    int line;
    bool quoted;
    size_t start; /* of a scalar, with its quotes, in characters from the text's start */
    size_t end;
    char *text;               /* a scalar's; otherwise NULL */
    struct yaml_node **items; /* a list's items; a map's scalar keys and values in turn */
    size_t count;             /* of `items` */
    size_t weight;            /* nodes at and under this one, aliases expanded */
    int height;               /* levels of nesting under this one, aliases expanded */
};

struct yaml_tree {
    char *name; /* of the file, for messages */
    struct yaml_node *root;
    struct yaml_node **nodes; /* in the order of the text */
    size_t node_count;
};

/* Parses UTF-8 text whose first line is line `first_line` of the file `name`. An empty document
 * has a null root. Duplicate keys are an error. Free the tree whether or not this succeeds. */
bool yaml_tree_parse(struct yaml_tree *tree, const char *name, int first_line, const char *text,
                     size_t len, struct error *error);
void yaml_tree_free(struct yaml_tree *tree);

/* The value under `key`; NULL if there is none or `map` is not a map. */
const struct yaml_node *yaml_get(const struct yaml_node *map, const char *key);
/* The same, but a key that has no value counts as missing. */
const struct yaml_node *yaml_given(const struct yaml_node *map, const char *key);
/* NULL past the end, and for no list. One value stands for a list of itself. */
const struct yaml_node *yaml_item(const struct yaml_node *list, size_t index);

/* Sets an error that starts with the node's file and line, and names any stray character in it. */
void yaml_error(const struct yaml_tree *tree, const struct yaml_node *node, struct error *error,
                const char *format, ...) PRINTF_LIKE(4, 5);
#define YAML_FAIL(...) (yaml_error(__VA_ARGS__), false)

/* Fails unless `map` is a map (or null) with no key but these; names the nearest known one. */
bool yaml_check_keys(const struct yaml_tree *tree, const struct yaml_node *map,
                     const char *const *known, size_t count, struct error *error);

/* Each reads one scalar, or fails with a message that calls it `what`. */
bool yaml_to_bool(const struct yaml_tree *tree, const struct yaml_node *node, const char *what,
                  bool *value, struct error *error);
bool yaml_to_number(const struct yaml_tree *tree, const struct yaml_node *node, const char *what,
                    double *value, struct error *error);
