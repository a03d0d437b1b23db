#include "research/mutate/agenda.h"

#include <stdlib.h>

#include "base/alloc.h"

enum cost {
    COST_REWRITE = 10,
    COST_EVERYWHERE = 8, /* where the refusals say which places matter */
    COST_ONE_PLACE = 30,
    COST_RARE = 15,
    COST_RARER = 6,  /* for each place after the FEW_RARE first of its stage */
    COST_LINES = 30, /* under a script */
    COST_OUT_OF_ORDER = 35,
    COST_CHANCE = 16, /* less than this is added at random */
    COST_FIRST = -100000,
};

/* However long the table grows, the rare rewrites after these few of each stage must not crowd out
 * the combinations of the others. So they are tried alone first only if the budget has this many
 * trials for each rewrite. */
#define FEW_RARE 3
#define AMPLE_BUDGET 4

/* How many single places a rewrite is tried at. */
#define PLACES_OF_ORIGINAL 12
#define PLACES_OF_VARIANT 2

struct move_list {
    struct move *moves; /* by turn */
    size_t count;
    size_t taken;
};

/* A linear congruential generator, of whose state only the high bits are any good. */
static unsigned draw(struct agenda *agenda)
{
    agenda->random = agenda->random * UINT64_C(6364136223846793005) + 1;
    return (unsigned)(agenda->random >> 33);
}

static int cost_of(const struct agenda *agenda, const struct move *made_by, const struct move *move)
{
    unsigned traits = move->rewrite->traits;
    int cost = COST_REWRITE;
    if (move->only)
        cost += COST_ONE_PLACE;
    else if (!move->where_refused && !agenda->refusals_are_silent)
        cost += COST_EVERYWHERE;
    if (traits & TRAIT_RARE)
        cost += COST_RARE;
    if (move->rewrite->rarity > FEW_RARE)
        cost += COST_RARER * (move->rewrite->rarity - FEW_RARE);
    if (traits & TRAIT_LINES && agenda->may_read_one_line)
        cost += COST_LINES;
    if (made_by && move->rewrite->stage <= made_by->rewrite->stage)
        cost += COST_OUT_OF_ORDER;
    return cost;
}

static void add_move(struct agenda *agenda, const struct move *made_by, int base, struct move move)
{
    struct move_list *list = &agenda->lists[move.parent];
    move.cost = base + cost_of(agenda, made_by, &move);
    move.turn = move.cost + (int)(draw(agenda) % COST_CHANCE);
    bool is_ample = agenda->budget >= AMPLE_BUDGET * agenda->rewrites->count;
    if (!made_by && !move.only && (is_ample || move.rewrite->rarity <= FEW_RARE))
        move.turn += COST_FIRST;
    /* By insertion, since qsort may order equals differently from one C library to the next. */
    (void)ARRAY_PUSH(list->moves, list->count);
    size_t at = list->count - 1;
    for (; at > 0 && list->moves[at - 1].turn > move.turn; at--)
        list->moves[at] = list->moves[at - 1];
    list->moves[at] = move;
}

void agenda_add(struct agenda *agenda, const struct move *made_by, int promise)
{
    int base = (made_by ? made_by->cost : 0) - promise * COST_REWRITE;
    size_t places = made_by ? PLACES_OF_VARIANT : PLACES_OF_ORIGINAL;
    (void)ARRAY_PUSH(agenda->lists, agenda->count);
    for (size_t i = 0; i < agenda->rewrites->count; i++) {
        struct move move = {.parent = agenda->count - 1, .rewrite = &agenda->rewrites->items[i]};
        add_move(agenda, made_by, base, move);
        move.where_refused = true;
        if (!agenda->refusals_are_silent)
            add_move(agenda, made_by, base, move);
        move.where_refused = false;
        size_t first = draw(agenda);
        for (move.only = first + 1; move.only <= first + places; move.only++)
            add_move(agenda, made_by, base, move);
    }
}

const struct move *agenda_peek(const struct agenda *agenda, size_t *count)
{
    struct move_list *best = NULL;
    for (struct move_list *list = agenda->lists; list && list < agenda->lists + agenda->count;
         list++)
        if (list->taken < list->count &&
            (!best || list->moves[list->taken].turn < best->moves[best->taken].turn))
            best = list;
    *count = best ? best->count - best->taken : 0;
    return best ? &best->moves[best->taken] : NULL;
}

void agenda_take(struct agenda *agenda, const struct move *next)
{
    agenda->lists[next->parent].taken++;
}

void agenda_free(struct agenda *agenda)
{
    for (size_t i = 0; i < agenda->count; i++)
        free(agenda->lists[i].moves);
    free(agenda->lists);
    *agenda = (struct agenda){0};
}
