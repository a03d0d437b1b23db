/* The REPL on a terminal, where lines are edited, recalled and completed. */
#pragma once

#include "console/session/session.h"

/* Standard input and output must both be the terminal. */
void repl_on_terminal(struct session *session, struct style style);
