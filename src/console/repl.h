/* The session in line mode. Each entry is an independent run, unless the session is stateful. */
#pragma once

#include "console/actions/action.h"

enum repl_read {
    REPL_LINE,
    REPL_CANCELLED, /* the entry so far is dropped */
    REPL_FAILED,    /* the entry is dropped, with an error */
    REPL_END,
};

/* Where lines come from. */
struct repl_input {
    /* Appends the next line, without its newline. `prompt` is for a terminal. */
    enum repl_read (*read)(void *context, const char *prompt, struct buf *line,
                           struct error *error);
    void *context;
};

/* Until the input ends, or :quit. False if a command or a run could not do its job. */
bool repl_run(struct session *session, struct repl_input input, struct style style);

/* While it reads a line: appends the code that the line follows. */
void repl_code_so_far(struct session *session, struct buf *out);

action_fn repl_stateful;
/* `value`: PANE_TRACE, PANE_TREE or PANE_BYTECODE. */
action_fn repl_inside;
action_fn repl_begin;
action_fn repl_end;
