/* What the REPL does with a whole entry: runs it or answers it, waits, and prints the outcome. */
#pragma once

#include "console/session/session.h"
#include "console/transcript.h"

/* Set `session`, and zero the rest. */
struct entry_runner {
    struct session *session;
    struct transcript transcript; /* empty unless the session is stateful */
    /* `transcript` without its last entry, which may have ended a script. */
    struct transcript before_last;
    const struct transcript *base; /* what the entry that is running follows; or NULL */
    uint64_t revision;             /* the editor's, when it was last in step with that */
};

/* Forgets the entries that were kept. */
void entry_runner_forget(struct entry_runner *runner);
/* Appends the code that the next entry follows. */
void entry_runner_context(struct entry_runner *runner, struct buf *out);
/* `text` is not blank, and ends in a newline. */
void entry_runner_run(struct entry_runner *runner, const char *text, size_t len);
/* Waits for what a command started, and prints a run's verdict. */
void entry_runner_settle(struct entry_runner *runner);
/* Waits for all that is going on or wanted, or for Ctrl-C. */
void entry_runner_wait(struct session *session);
