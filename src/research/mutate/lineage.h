/* The spellings that a search has found, and the next one to try. It runs nothing. */
#pragma once

#include "research/mutate/agenda.h"
#include "research/mutate/mutation.h"
#include "research/mutate/spelling_trial.h"

/* A longer snippet would take the front end more than a few milliseconds to respell. */
#define LINEAGE_TEXT_LIMIT (16 * KIB)

/* Set the first three, and zero the rest. */
struct lineage {
    struct agenda agenda;
    const struct reach *routes;
    bool follows_objects;       /* the static rules follow bindings, and read class patterns */
    struct forebear *forebears; /* the texts of the agenda, the original first */
    size_t count;
    size_t bytes; /* of all those texts */
    json_t *seen; /* the digests of the texts so far, as keys */
};

/* Takes the outline from the original's trial. */
void lineage_begin(struct lineage *lineage, struct spelling_trial *original);
/* A text that has not been tried, which the caller frees; NULL if this call found none. Whether a
 * later one may is in `more`. */
char *lineage_propose(struct lineage *lineage, struct move *move, bool *more);
/* Whether what this move makes could be respelled in its turn. */
bool lineage_has_room(const struct lineage *lineage, const struct move *move);
/* Counts the trial of a proposed text in the mutation, and takes its outline if it has one. */
void lineage_record(struct lineage *lineage, const struct move *move, const char *text,
                    struct spelling_trial *trial, struct mutation *mutation);
void lineage_free(struct lineage *lineage);
