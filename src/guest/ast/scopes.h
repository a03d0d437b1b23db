/* Which variable each name in a snippet stands for, by Python's rules of scope. */
#pragma once

#include "guest/ast/name_table.h"
#include "guest/ast/tree.h"

enum scope_kind { SCOPE_MODULE, SCOPE_CLASS, SCOPE_FUNCTION, SCOPE_COMPREHENSION, SCOPE_TYPES };

enum use { USE_NONE, USE_READ, USE_BIND, USE_DELETE };

/* Variables are numbered from 1. Every name has one in the module's scope, bound or not. */
struct variable {
    PyObject *name;
    enum scope_kind kind; /* of its scope */
    int global;           /* the module's variable of this name, which may be itself */
    bool bound;           /* somewhere in the snippet, by name */
    bool defined;         /* by def or class */

    /* The rest is for scopes.c. */
    int scope;
    int next;      /* in its scope */
    int hidden;    /* what the name meant outside its scope */
    int innermost; /* of a global: what the name means at the node being resolved */
    enum { OWN, DECLARED_GLOBAL, DECLARED_NONLOCAL } declared;
};

struct mention {
    int variable; /* 0 if the node names none */
    enum use use;
};

struct scopes {
    struct mention *mentions; /* one for each node */
    struct variable *variables;
    size_t variable_count;
    struct name_table names; /* from a scope and a name to a variable */
    struct scope *list;
    size_t count;
};

void scopes_build(struct scopes *scopes, const struct tree *tree);
void scopes_free(struct scopes *scopes);
