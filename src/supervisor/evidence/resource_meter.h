/* Measures what a run holds beyond the kernel's own counts: memory over all its processes, and
 * files that it has mapped. Where it cannot know, it counts too much. */
#pragma once

#include "supervisor/cell/scratch.h"
#include "supervisor/tracing/tasks.h"

#define METER_FILE_LIMIT 256

struct run;

/* What a run holds that no limit of the kernel's counts. */
struct resource_meter {
    int *files; /* memfds and mapped scratch files, kept open so that they can be measured */
    size_t file_count;
    uint64_t shared_memory; /* every anonymous shared mapping so far */
    unsigned sockets;
    struct scratch_use scratch; /* reduced cell: at least what is in use */
    bool uses_scratch;          /* reduced cell: it has asked to add to the folder */
    bool redirected;            /* descriptor 1 or 2, whose writes are not traced, was replaced */
};

/* After a call that succeeded. True if the run's shared memory may have grown. */
bool meter_note_call(struct run *run, const struct task *task, int64_t result);
bool meter_exceeds_memory(const struct run *run, uint64_t limit);

bool meter_holds(const struct resource_meter *meter, const struct stat *file);
/* Whether the call maps a file of the reduced cell's scratch folder that is not held yet. */
bool meter_maps_new_scratch_file(const struct run *run, const struct task *task, struct stat *file);
