#include "supervisor/tracing/leftovers.h"

#include "base/clock.h"
#include "os/remote.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/target/control.h"

/* After this long, what a control run has left asleep is taken to be a helper of the target's. */
#define SETTLING_MS 1000

static bool control_has_settled(const struct run *run)
{
    if (clock_ms() - run->times.first_ended_ms < SETTLING_MS)
        return false;
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *task = run->tasks.items[i];
        if (!task->dead && !task->parked && !task->from_import && !proc_is_asleep(task->tid))
            return false;
    }
    return true;
}

void leftovers_check(struct run *run)
{
    struct target_turn *turn = &run->target.turn;
    size_t helpers = 0;
    size_t others = 0;
    if (!run->times.first_ended_ms || run->end.begun)
        return;
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *task = run->tasks.items[i];
        if (task->dead || task->parked || task->from_import || task->tid != task->process)
            continue;
        helpers += task->started_by != 0;
        others += task->started_by == 0;
    }
    bool recording = control_is_setting_up(run);
    size_t usual = turn->control && !recording ? turn->control->lingering : 0;
    if ((others || helpers > usual) && !(recording && control_has_settled(run)))
        return;
    turn->lingering = helpers;
    decoys_check_all(run);
    run_end(run, run->end.stopped);
}
