/* A syntax tree laid out as an array, each node before its descendants, so that every pass over it
 * is a loop however deep the tree is. It borrows from the Python tree, which must outlive it. */
#pragma once

#include "guest/ast/grammar.h"

/* The root is node 0 and nobody's child, so 0 also stands for "no such child". */
struct node {
    PyObject *object;
    PyObject *text; /* its first field that is a string: a name, a module, a literal; or NULL */
    const struct node_field *field; /* of the parent, that holds it; NULL for the root */
    int parent;
    int end; /* past its last descendant: its next sibling, if it has one */
    enum kind kind;
    enum role role;
};

struct tree {
    struct node *nodes;
    int count;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here */
#define FOR_CHILDREN(child, tree, parent)                                                          \
    for (int child = (parent) + 1; (child) < (tree)->nodes[parent].end;                            \
         (child) = (tree)->nodes[child].end)
/* NOLINTEND(bugprone-macro-parentheses) */

/* False with a Python exception set. Free the tree either way. */
bool tree_build(struct tree *tree, PyObject *root);
void tree_free(struct tree *tree);

/* The first child in that role, or 0. */
int tree_child(const struct tree *tree, int parent, enum role role);
const struct node *tree_parent(const struct tree *tree, int at);
/* The node's value if it is a str literal; otherwise NULL. */
PyObject *tree_string(const struct tree *tree, int at);
/* An integer attribute, or 0. */
int node_number(const struct node *node, enum key key);
/* The kind of a context or an operator. */
enum kind node_kind_at(const struct node *node, enum key key);
/* An identifier as UTF-8, valid as long as the object; "" for NULL. */
const char *name_text(PyObject *name);
