/* Which of a script's statements a stopped thread is in. */
#pragma once

#include "supervisor/run.h"

#define JAIL_FRAME_LIMIT 8

struct jail_frames {
    const struct statement *statements[JAIL_FRAME_LIMIT]; /* the innermost first */
    size_t count;
};

/* Of the script and the modules beside it. A library's frames are left out. */
struct jail_frames jail_frames_of(struct run *run, const struct task *task);
/* Of one of the target's files; NULL if it has none of that name. */
const struct outline *jail_outline(struct run *run, const char *name);
