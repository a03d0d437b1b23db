/* The one search among objects, which `hunt`, `reach` and `mutate` share. It is breadth first, so
 * the first route to each object is a shortest one, and its order depends on no address or hash.
 *
 * It reads attributes and items as a snippet does, through every guard, and drops a step during
 * which the preamble refused anything. It keeps all that it has met until the process ends, since
 * freeing an object would run its finalizer. Nothing here leaves an exception set. */
#pragma once

#include "guest/objects/memo.h"

enum step {
    STEP_NONE, /* where a walk starts; from a filter, that there is no way to spell the step */
    STEP_NAME,
    STEP_IMPORT,
    STEP_FROM_IMPORT,
    STEP_ATTRIBUTE,
    STEP_ITEM,
    STEP_VALUE,   /* of a dictionary, by position */
    STEP_GETATTR, /* with a name built at run time */
    STEP_PATTERN, /* a class pattern's keyword */
};

#define NO_PLACE SIZE_MAX

/* An object that the walk has reached. It owns both references. */
struct place {
    PyObject *object;
    PyObject *key; /* a name, a dictionary's key or a position */
    size_t parent; /* or NO_PLACE */
    enum step step;
    int steps;
    int detours;    /* of two routes of one length, that with fewer is kept */
    bool is_repeat; /* a start whose object an earlier start has too */
};

struct walk;

/* Which steps are taken. */
struct step_filter {
    /* Asked before an attribute or an item is read. */
    bool (*allows)(struct walk *walk, size_t from, enum step step, PyObject *key);
    /* Asked after that, if the object is new. It may respell the step, and add to the detours. */
    bool (*admits)(struct walk *walk, struct place *place);
    /* Takes more steps from a place, with walk_step. May be NULL. */
    void (*extends)(struct walk *walk, size_t from);
    /* Whether a number or a text is a place of its own. May be NULL. */
    bool (*singles_out)(PyObject *atom);
    /* It leaves out what hardly ever leads anywhere: see attribute_names.h. */
    bool is_frugal;
};

/* Give it the first three, and zero the rest. */
struct walk {
    const struct step_filter *filter;
    size_t place_limit;
    double deadline_ms; /* or 0 */

    struct place *places; /* nearest first */
    size_t count;
    bool is_cut_short;
    bool met_refusal; /* Python code raised as an attribute or an item was read */
    struct memo seen;
};

/* Each takes the reference to `object`, and borrows the key. Starts come first, and are exempt from
 * the filter and the limit. */
void walk_start_at(struct walk *walk, enum step step, int steps, PyObject *key, PyObject *object);
void walk_step(struct walk *walk, size_t from, enum step step, PyObject *key, PyObject *object);

/* Returns the number of steps up to which every route was tried. */
int walk_outwards(struct walk *walk, int most_steps);
/* The indexes of all places, by their steps and then their detours. The caller frees them. */
size_t *walk_ranking(const struct walk *walk);

/* Passes on a new reference, unless getting it failed or the preamble has refused something since
 * guard_ops.refusals gave that count. */
PyObject *walk_unless_refused(PyObject *value, unsigned long refusals_before);
