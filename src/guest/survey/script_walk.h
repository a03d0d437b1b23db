/* Follows a script's strings from its literals to the calls that leave it. Nothing is run: both
 * arms of a branch are read, a loop once for each item that is written out, and a function of the
 * script's own at each call. */
#pragma once

#include "guest/survey/script_value.h"

struct script_call {
    struct script_value *arguments; /* a list */
    struct script_value *keywords;  /* a dict */
    int line;
};

/* A call of something that the script did not make. */
struct outside_call {
    const struct script_value *callee;
    struct script_call call;
    const char *test;  /* the function's name; NULL outside a test */
    const char *title; /* the same, with its row of parameters */
};

/* Zero-initialise it. */
struct script_walk {
    struct outside_call *calls;
    size_t call_count;
    struct script_value **functions; /* every one that was defined */
    size_t function_count;
    const char *test; /* these two for the calls to come */
    const char *title;
    const char *star;            /* the last module that * was imported from */
    struct script_value *result; /* of the function being read */
    int depth;
    bool too_deep;
};

/* script_walk.c */
void walk_block(struct script_walk *walk, struct script_scope *scope, PyObject *node,
                const char *field);
/* Reads each child of a node that means nothing special. */
void walk_children(struct script_walk *walk, struct script_scope *scope, PyObject *node);
/* A statement or an expression, which may be NULL. */
struct script_value *walk_node(struct script_walk *walk, struct script_scope *scope,
                               PyObject *node) NEVER_NULL;
void walk_assign(struct script_walk *walk, struct script_scope *scope, PyObject *target,
                 struct script_value *value);

/* script_expressions.c */
struct script_value *walk_expression(struct script_walk *walk, struct script_scope *scope,
                                     PyObject *node) NEVER_NULL;
struct script_value *walk_attribute(struct script_value *owner, const char *name,
                                    int line) NEVER_NULL;
/* `left + right`. */
struct script_value *walk_sum(struct script_value *left, struct script_value *right) NEVER_NULL;

/* script_calls.c */
struct script_call call_new(int line);
struct script_value *walk_call(struct script_walk *walk, struct script_value *callee,
                               const struct script_call *call) NEVER_NULL;
struct script_value *walk_call_node(struct script_walk *walk, struct script_scope *scope,
                                    PyObject *node) NEVER_NULL;
/* An object of a class of the script's, not yet initialised. */
struct script_value *walk_instance(const struct script_value *class) NEVER_NULL;
/* The decorator whose path has this ending, or NULL. */
struct script_value *walk_decorator(const struct script_value *function, const char *ending);
