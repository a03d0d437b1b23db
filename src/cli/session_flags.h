/* What the console and the REPL have in common as commands. */
#pragma once

#include "cli/cli.h"
#include "console/screen/screen.h"

#define FLAG_CORPUS_FOLDER                                                                         \
    {                                                                                              \
        "corpus", "DIR", "the cases to work with (the shipped ones)"                               \
    }
#define FLAG_MANUAL                                                                                \
    {                                                                                              \
        "manual", NULL, "run the snippet only on Ctrl-R, not at each pause"                        \
    }
#define FLAG_ASCII                                                                                 \
    {                                                                                              \
        "ascii", NULL, "draw with ASCII alone"                                                     \
    }

/* Opens a session as the flags say. */
bool session_flags_open(struct cli *cli, struct session *session);
/* Closes it, and gives the exit status: `status`, unless a signal asked for the end. */
int session_flags_close(struct session *session, int status);
/* Both, with the console in between. */
int session_flags_show_screen(struct cli *cli, const struct screen_options *options);
