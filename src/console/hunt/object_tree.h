/* The objects that a hunt has reached, as the rows of a tree that can be unfolded. */
#pragma once

#include "render/style.h"
#include "research/hunt/hunt_outcome.h"

/* Among the words that choose rows, this one stands for every dangerous object. */
#define OBJECT_TREE_DANGEROUS "dangerous"

struct object_row {
    size_t object; /* its index in the hunt */
    size_t depth;
    size_t below;     /* how many objects are got by way of it */
    size_t dangerous; /* how many of those are dangerous */
    bool is_open;     /* rows for its children follow */
};

/* Zero-initialise it. The hunt may gain objects between any two calls. */
struct object_tree {
    bool *unfolded; /* by the index of the object */
    size_t unfolded_count;
    struct object_row *rows;
    size_t row_count;
};

/* Makes the rows. Among siblings, those that are dangerous or lead to danger come first. With
 * words, the rows are the objects that match them and the ways to those, whatever is unfolded. */
void object_tree_lay_out(struct object_tree *tree, const struct hunt *hunt, const char *words);
/* Unfolds or folds one object, and unfolds the way to it. */
void object_tree_unfold(struct object_tree *tree, const struct hunt *hunt, size_t object,
                        bool unfolded);
/* Appends the row as one line. */
void object_tree_row_text(struct buf *out, struct style style, const struct hunt *hunt,
                          const struct object_row *row);
void object_tree_free(struct object_tree *tree);
