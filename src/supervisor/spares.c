#include "supervisor/spares.h"

#include "os/debug_log.h"

static size_t count(const struct spares *spares)
{
    size_t used = 0;
    while (used < SPARE_LIMIT && spares->runs[used])
        used++;
    return used;
}

static struct run *take_at(struct spares *spares, size_t at)
{
    struct run *run = spares->runs[at];
    for (; at < SPARE_LIMIT; at++)
        spares->runs[at] = at + 1 < SPARE_LIMIT ? spares->runs[at + 1] : NULL;
    return run;
}

/* run_free would wait for ever for a child that is stopped on its way, or for its server. */
static void discard(struct run *run)
{
    debug_log("lets a spare child go");
    if (run->child.socket >= 0 && !run->child.pid && !run->end.begun && !run->end.over)
        cell_await(&run->server->cell, run->child.socket);
    run_free(run);
}

struct run *spares_take(struct spares *spares, const struct order *order)
{
    for (size_t i = 0; i < count(spares); i++)
        if (run_suits(spares->runs[i], order))
            return take_at(spares, i);
    return NULL;
}

void spares_keep(struct spares *spares, struct run *run)
{
    if (!run)
        return;
    if (spares->limit == 0) {
        discard(run);
        return;
    }
    if (count(spares) == spares->limit)
        discard(take_at(spares, 0));
    spares->runs[count(spares)] = run;
}

/* Two for a series, so that one is being forked while the other is being confined. None for a step
 * of what may be the only peel. */
static size_t wanted_after(struct spares *spares, const struct order *order)
{
    unsigned settings = order->settings.observe << LAYER_COUNT | order->settings.off;
    size_t wanted = spares->seen[settings] ? 1 + (settings == spares->previous) : !spares->runs[0];
    spares->seen[settings] = true;
    spares->previous = settings;
    return wanted < spares->limit ? wanted : spares->limit;
}

bool spares_restock(struct spares *spares, struct fork_server *server, const struct order *order,
                    struct error *error)
{
    size_t suiting = 0;
    for (size_t i = 0; i < count(spares); i++)
        suiting += run_suits(spares->runs[i], order);
    for (size_t wanted = wanted_after(spares, order); suiting < wanted; suiting++) {
        struct run *run =
            run_prepare(server, order, order->after_pause ? READY_AT_LEISURE : READY_SOON, error);
        if (!run)
            return false;
        debug_log("has asked for a spare child");
        spares_keep(spares, run);
    }
    return true;
}

static int layers_off(const struct run *run)
{
    return __builtin_popcount(run->confinement.settings.off);
}

void spares_thin(struct spares *spares)
{
    int fewest = LAYER_COUNT;
    for (size_t i = 0; i < count(spares); i++)
        if (layers_off(spares->runs[i]) < fewest)
            fewest = layers_off(spares->runs[i]);
    for (size_t i = count(spares); i-- > 0;)
        if (layers_off(spares->runs[i]) > fewest)
            discard(take_at(spares, i));
}

void spares_drop_residents(struct spares *spares)
{
    for (size_t i = count(spares); i-- > 0;)
        if (spares->runs[i]->target.loaded)
            discard(take_at(spares, i));
}

bool spares_drop_dead(struct spares *spares)
{
    for (size_t i = count(spares); i-- > 0;) {
        if (spares->runs[i]->end.over && !spares->runs[i]->child.pid)
            return false;
        if (spares->runs[i]->end.over)
            run_free(take_at(spares, i));
    }
    return true;
}

void spares_free(struct spares *spares)
{
    while (spares->runs[0])
        run_free(take_at(spares, 0));
}
