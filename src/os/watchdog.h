/* Waiting for a child process that may have been stopped from outside, or be stuck.
 *
 * Patience is counted in ticks that the waiting side was awake for, not read from a clock, so the
 * time that it spends suspended itself is not held against the child. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define WATCHDOG_TICK_MS 100
#define WATCHDOG_PATIENCE_SECONDS 15

struct watchdog {
    pid_t pid;
    int socket;       /* to the child; or -1 */
    unsigned silent;  /* ticks since it was last heard from; its owner sets this back to 0 */
    unsigned working; /* ticks at which it was found at work, once it had no socket */
};

/* A call that blocks on the socket then fails with EAGAIN after each tick. */
struct watchdog watchdog_start(pid_t pid, int socket);
/* Counts a tick of silence, and continues the child if it is stopped. At the end of its patience it
 * kills the child and shuts the socket down, which ends every wait on that. */
void watchdog_tick(struct watchdog *watchdog);
bool watchdog_gave_up(const struct watchdog *watchdog);

/* Whether the child has ended and been reaped, or outlasts SIGKILL so that waiting is of no use. */
bool watchdog_try_reap(const struct watchdog *watchdog);
/* Sleeps for one tick, or less if the child ends. */
void watchdog_await_end(const struct watchdog *watchdog);

/* Sends SIGCONT to a child of ours, if it is stopped. */
void child_continue(pid_t pid);
