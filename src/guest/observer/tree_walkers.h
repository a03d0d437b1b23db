/* Targets that evaluate the snippet's syntax tree themselves, as asteval does. None of the code
 * that runs is then the snippet's. But a function that has one of its nodes as an argument is
 * working on that node's line, and what it returns is a value of the snippet's. */
#pragma once

#include "guest/cpython/cpython.h"
#include "protocol/observer_map.h"

/* Each may leave an exception set. */
struct walker_listener {
    void (*parsed)(PyObject *tree, struct snippet_lines lines);
    /* As the outermost function that works on a node returns. */
    void (*evaluated)(PyFrameObject *frame, const struct node_mark *node, PyObject *value);
};

/* For whoever follows the values, apart from the watch. */
void tree_walkers_tell(struct walker_listener listener);

/* For a text that is being compiled. If ast.parse is doing that, its tree is taken note of. */
void tree_walkers_expect_tree(struct snippet_lines lines);
/* For a target that turns out to compile the tree, whose functions need no more watching. */
void tree_walkers_give_way(void);
/* Whether it is a statement of the tree that is being walked, which can be changed through it. */
bool is_walked_statement(PyObject *object);
/* Whether such a statement is the value that the snippet got for the node. */
bool gives_tree_away(const struct node_mark *node, PyObject *value);
/* The snippet's node that a frame is working on; NULL if there is none. */
const struct node_mark *record_node(const void *record);
