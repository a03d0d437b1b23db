/* What the console and the REPL have in common as commands. */
#pragma once

#include "cli/cli.h"
#include "console/session/session.h"

#define FLAG_CORPUS_FOLDER                                                                         \
    {                                                                                              \
        "corpus", "DIR", "the cases to work with (the shipped ones)"                               \
    }

/* Opens a session as the flags say. */
bool session_flags_open(struct cli *cli, struct session *session);
/* Closes it, and gives the exit status: `status`, unless a signal asked for the end. */
int session_flags_close(struct session *session, int status);
