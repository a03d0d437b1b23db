/* The order in which rewrites are tried: first each alone, then the cheapest combination. It
 * depends only on the seed and on the order of the calls. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "research/mutate/rewrites.h"

/* One rewrite of one text. */
struct move {
    size_t parent; /* the text, counted in the order in which they were added */
    const struct rewrite *rewrite;
    bool where_refused; /* only at what a layer named as it refused the text */
    size_t only;        /* if not 0: only at one place, counted from 1 round and round */
    int cost;           /* of all the moves that lead here */
    int turn;           /* the lowest goes first */
};

/* Set the first five, and zero the rest. */
struct agenda {
    const struct rewrites *rewrites;
    size_t budget;            /* of the search */
    uint64_t random;          /* the seed */
    bool refusals_are_silent; /* they name no place in the text */
    bool may_read_one_line;
    struct move_list *lists;
    size_t count;
};

/* Adds the moves from a text. `made_by` is NULL for the original. Each unit of `promise`, which
 * may be negative, brings them forward by about the cost of one rewrite. */
void agenda_add(struct agenda *agenda, const struct move *made_by, int promise);
/* The next move, and after it the other moves of its text that are left: `count` in all. NULL when
 * there is none. They last until a text is added. */
const struct move *agenda_peek(const struct agenda *agenda, size_t *count);
/* Takes the next move off it. */
void agenda_take(struct agenda *agenda, const struct move *next);
void agenda_free(struct agenda *agenda);
