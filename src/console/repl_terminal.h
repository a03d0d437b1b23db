/* The REPL on a terminal, where lines are edited, recalled and completed. */
#ifndef CONSOLE_REPL_TERMINAL_H
#define CONSOLE_REPL_TERMINAL_H

#include "console/session/session.h"

/* Standard input and output must both be the terminal. */
void repl_on_terminal(struct session *session, struct style style);

#endif
