#include "supervisor/secrets/early_twin.h"

#include "base/clock.h"
#include "supervisor/evidence/resource_use.h"
#include "supervisor/target/control.h"
#include "supervisor/target/resident.h"

/* Two long runs could take each other's processor time, and so meet a limit that neither would
 * alone. For the same reason a short time limit gets no twin. */
#define LONGEST_MS 100
#define SHORTEST_TIMEOUT 2

void early_twin_start(struct early_twin *twin, struct spares *spares, const struct run *first,
                      const struct order *order, const struct buf *source)
{
    const struct run_settings *settings = &order->settings;
    struct secret_plan *plan = &first->server->secrets;
    if (twin->run || !twin->twins || !first->server->ops->has_resident ||
        control_is_setting_up(first) || order->mode != MODE_RUN || order->input_size ||
        settings->once || settings->off || settings->timeout < SHORTEST_TIMEOUT)
        return;
    plan->twins = twin->twins;
    struct run *run = spares_take(spares, order);
    plan->twins = 0;
    if (run && run->target.loaded && !run->end.begun)
        *twin =
            (struct early_twin){.run = run, .twins = twin->twins, .order = order, .source = source};
    else
        spares_keep(spares, run);
    early_twin_deliver(twin);
}

void early_twin_deliver(const struct early_twin *twin)
{
    struct run *run = twin->run;
    if (run && !twin->dropped && run->phase == PHASE_WAITING && !run->end.begun)
        run->server->ops->deliver(run, twin->order, buf_text(twin->source), twin->source->len,
                                  NULL);
}

static void drop(struct early_twin *twin)
{
    twin->dropped = true;
    if (twin->run && run_has_started(twin->run) && !twin->run->end.over)
        run_end(twin->run, true);
}

struct run *early_twin_take(struct early_twin *twin, const struct secret_plan *plan)
{
    struct run *run = twin->run;
    bool is_wanted = plan && plan->twins == twin->twins && !twin->dropped;
    twin->twins = plan ? plan->twins : 0;
    if (!is_wanted) {
        drop(twin);
        return NULL;
    }
    twin->run = NULL;
    return run;
}

int early_twin_tend(struct early_twin *twin, struct spares *spares)
{
    struct run *run = twin->run;
    if (!run)
        return -1;
    bool is_running = run_has_started(run) && !run->end.over;
    if (is_running && clock_ms() - run->times.started_ms > LONGEST_MS)
        drop(twin);
    if (is_running) {
        int wait = resource_use_watch(run);
        return wait >= 0 && wait < LONGEST_MS ? wait : LONGEST_MS;
    }
    if (twin->dropped) {
        twin->run = NULL;
        if (!run_has_started(run) || resident_renew(run))
            spares_keep(spares, run);
        else
            run_free(run);
    }
    return -1;
}
