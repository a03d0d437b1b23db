/* Children that are forked and confined before there is an order for them. */
#pragma once

#include "supervisor/run.h"

/* Enough for the steps that peels commonly take, each of which has other settings. */
#define SPARE_LIMIT 10
#define SETTINGS_COUNT (1U << 2 * LAYER_COUNT)

struct spares {
    struct run *runs[SPARE_LIMIT]; /* oldest first; the rest NULL */
    bool seen[SETTINGS_COUNT];     /* by the layers that are off and observed */
    unsigned previous;
    size_t limit; /* at most SPARE_LIMIT */
};

/* NULL if none suits the order. */
struct run *spares_take(struct spares *spares, const struct order *order);
/* Keeps a child whose order was cancelled, or frees it. Accepts NULL. */
void spares_keep(struct spares *spares, struct run *run);
/* After an order: makes spares for settings that are likely to come again. */
bool spares_restock(struct spares *spares, struct fork_server *server, const struct order *order,
                    struct error *error);
/* For an idle worker: keeps only those with the fewest layers off, with which a peel begins. */
void spares_thin(struct spares *spares);
/* Frees those that have imported an adapter. */
void spares_drop_residents(struct spares *spares);
/* Frees those that have died. False if one may have left an init that cannot be named. */
bool spares_drop_dead(struct spares *spares);
void spares_free(struct spares *spares);
