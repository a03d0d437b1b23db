/* A dialogue is what the user knows as the session: one piped run of a script, which gets lines as
 * they are typed. Its verdict is what the supervisor has seen of that very run. Nothing here waits.
 */
#pragma once

#include <poll.h>

#include "base/strlist.h"
#include "console/edit/editor.h"
#include "console/jail/dialogue_log.h"
#include "console/session/live_run.h"
#include "engine/piped_run.h"

/* Its three streams, and its engine. */
#define DIALOGUE_FD_COUNT (PIPED_STREAM_COUNT + 1)

/* The lines on their way to the run. Each goes once the one before it has been read, as in a
 * replay, so that a shell gets those that the script has not asked for. */
struct dialogue_input {
    struct buf bytes; /* all that was typed to this run */
    size_t sent;
    size_t echoed;
    bool ends;      /* after those bytes */
    bool is_unread; /* what was sent last is still in the pipe */
    double send_at; /* by clock_ms: until then, the answer to the last line may be coming */
};

/* Set `engine`, and zero the rest. */
struct dialogue {
    struct engine *engine; /* its own, since its run keeps a worker for as long as it lasts */
    bool exists;           /* one has been started, and may have ended */
    struct live_run run;   /* with at most one step, and the setup's `changes` for a stamp */
    char *target;          /* the name of the one that it was started for */
    size_t newest;         /* the event of that step that happened last */
    bool is_judged;        /* the level has been told of its win */

    struct run_pipes pipes; /* open while `run.job` is set */
    struct dialogue_input input;
    struct dialogue_log log;
    double read_at; /* no output is read before then */

    struct editor line;   /* that is being typed */
    struct strlist typed; /* earlier lines, as the editor had them */
    size_t recalled;      /* how far back among those `line` is from; 0 if it is new */
};

/* Starts one under the session's setup, in the place of any other. */
bool dialogue_start(struct session *session, struct error *error);
/* Queues bytes for the run. Fails once its input has been ended, and past the limit of a snippet.
 */
bool dialogue_send(struct dialogue *dialogue, const char *bytes, size_t len, struct error *error);
/* Kills the run, whose verdict so far stays on show. False if none is going on. */
bool dialogue_stop(struct session *session);
/* Stops it, and leaves nothing of it on show. */
void dialogue_drop(struct session *session);
/* The refusal that happened last; NULL if there has been none. */
const struct event *dialogue_newest_refusal(const struct dialogue *dialogue);
/* Whether the target's files or the settings have changed since it started. */
bool dialogue_is_stale(const struct session *session);

/* Sends what is due, and drops a dialogue whose target is no longer in use. Returns when to call it
 * again, by clock_ms; or 0. */
double dialogue_tick(struct session *session, double now);
/* Says what to wait for; and does the work, once that has been polled. */
void dialogue_await(const struct dialogue *dialogue, struct pollfd fds[DIALOGUE_FD_COUNT]);
void dialogue_react(struct dialogue *dialogue, const struct pollfd fds[DIALOGUE_FD_COUNT]);
void dialogue_free(struct dialogue *dialogue);
