/* Children that are forked and confined before there is an order for them. */
#ifndef ENGINE_SUPERVISOR_SPARES_H
#define ENGINE_SUPERVISOR_SPARES_H

#include "engine/supervisor/run.h"

/* Two, so that one is being forked while the other is being confined. */
#define SPARE_LIMIT 2

struct spares {
    struct run *runs[SPARE_LIMIT]; /* oldest first; the rest NULL */
    struct order previous;
};

/* NULL if none suits the order. */
struct run *spares_take(struct spares *spares, const struct order *order);
/* Keeps a child whose order was cancelled, or frees it. Accepts NULL. */
void spares_keep(struct spares *spares, struct run *run);
/* After an order: makes spares for settings that come again and again. They outlast the steps of a
 * peel, each of which has other settings. */
bool spares_restock(struct spares *spares, struct site *site, const struct order *order,
                    struct error *error);
/* Frees those that have died. False if one may have left an init that cannot be named. */
bool spares_drop_dead(struct spares *spares);
void spares_free(struct spares *spares);

#endif
