/* The rows of the table of spellings that the tool `respell` can apply, and what the search knows
 * of each. */
#pragma once

#include "engine/engine.h"
#include "research/techniques/techniques.h"

/* The name of the one that draws on known_routes.h. */
#define REWRITE_BY_ROUTE "route"

/* What a rewrite works on. They are best combined in this order, since each makes material for the
 * next: getattr makes a string, which can then be built. */
enum rewrite_stage {
    STAGE_STATEMENTS,
    STAGE_IMPORTS,
    STAGE_NAMES,
    STAGE_ATTRIBUTES,
    STAGE_ITEMS,
    STAGE_CALLS,
    STAGE_WRAPPING,
    STAGE_STRINGS,
    STAGE_LETTERS,
    STAGE_LAYOUT,
};

struct rewrite {
    const char *name;
    enum rewrite_stage stage;
    unsigned traits; /* of enum spelling_trait */
    int rarity;      /* for a rare one, its place among those of its stage, from 1; otherwise 0 */
    json_t *row;     /* as the tool takes it */
};

/* Zero-initialise it. */
struct rewrites {
    struct rewrite *items; /* in the order of the table */
    size_t count;          /* 0 if the text has no Python to respell */
    json_t *rows;          /* which those point into */
    json_t *marks;         /* around an expression, under a target that takes text; or JSON null */
};

/* Asks the tool which spellings it can apply, if it can read the text. Nothing else need outlive
 * the start. */
struct job *rewrites_start(struct engine *engine, const struct techniques *techniques,
                           const struct policy *policy, const char *text,
                           struct rewrites *rewrites);
/* Frees the contents and zeroes it. */
void rewrites_free(struct rewrites *rewrites);
