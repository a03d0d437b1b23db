/* Measures what a run holds beyond the kernel's own counts: memory over all its processes, and the
 * reduced cell's scratch folder. Where it cannot know, it counts too much. */
#ifndef ENGINE_SUPERVISOR_HOLDINGS_H
#define ENGINE_SUPERVISOR_HOLDINGS_H

#include "engine/cell/scratch.h"
#include "engine/supervisor/tasks.h"

#define HOLDINGS_FILE_LIMIT 256

struct run;

/* What a run holds that no limit of the kernel's counts. */
struct holdings {
    int *files; /* memfds and mapped scratch files, kept open so that they can be measured */
    size_t file_count;
    uint64_t shared_memory; /* every anonymous shared mapping so far */
    unsigned sockets;
    struct scratch_use scratch; /* reduced cell: at least what is in use */
    bool redirected;            /* descriptor 1 or 2, whose writes are not traced, was replaced */
};

/* After a call that succeeded. True if the run's shared memory may have grown. */
bool holdings_note_call(struct run *run, const struct task *task, int64_t result);
bool holdings_exceed_memory(const struct run *run, uint64_t limit);

/* Before a call, in the reduced cell: whether what it could add to the scratch folder fits. */
bool holdings_reserve_scratch(struct run *run, const struct task *task);
bool holdings_exceed_scratch(struct run *run);

#endif
