/* Loads a session's target again when its files change. */
#pragma once

#include "console/session/front.h"
#include "console/session/run_setup.h"

/* Set `setup` and `front`, and zero the rest. */
struct target_watch {
    struct run_setup *setup;
    const struct front *front;
    double look_at;        /* when the files are looked at next */
    uint64_t broken_stamp; /* of the files, when they last failed to load */
};

/* Looks now. Does nothing without a target. */
void target_watch_check(struct target_watch *watch);
/* Looks if it is time to. Returns when the next look is due, by clock_ms; 0 without a target. */
double target_watch_tick(struct target_watch *watch, double now);
