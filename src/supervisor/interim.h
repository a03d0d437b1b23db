/* Tells the engine what a run has come to so far: once as it starts, and again whenever there is
 * more evidence. Someone who is typing to the run then sees a breach when it happens. */
#pragma once

#include "supervisor/run.h"

/* Zero-initialise it for each order. */
struct interim {
    bool begun;
    size_t evidence; /* how much there was at the last message */
    double sent_ms;
};

/* Sends a message if one is due, and never waits for the engine. Returns the milliseconds after
 * which to call it again, or -1 if only new evidence can make one due. */
int interim_report(struct interim *interim, struct run *run, int engine);
