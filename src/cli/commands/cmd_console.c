#include <unistd.h>

#include "cli/session_flags.h"

static int run(struct cli *cli)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return cli_failf("the console needs a terminal. Without one, use `gauntlet run SNIPPET`, "
                         "or `gauntlet repl`, which reads a pipe");
    struct screen_options options = {.path = cli->arguments.count ? cli->arguments.items[0] : NULL,
                                     .ascii = cli_flag(cli, "ascii") != NULL,
                                     .live = !cli_flag(cli, "manual")};
    return session_flags_show_screen(cli, &options);
}

static const struct flag flags[] = {
    FLAG_MANUAL,
    FLAG_ASCII,
    FLAG_CORPUS_FOLDER,
    {0},
};

const struct command cmd_console = {
    .name = "console",
    .arguments = "[FILE]",
    .summary = "edit a snippet and watch the layers judge it (the default)",
    .details = "The snippet runs and is peeled whenever you pause. Ctrl-G lists the keys, Esc\n"
               "opens the command line and Ctrl-Q quits. Without FILE it takes up your last\n"
               "draft. Drafts and history are kept under $XDG_STATE_HOME/gauntlet.\n",
    .most_arguments = 1,
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAGS_RUN | FLAG_JOBS,
    .flags = flags,
    .run = run,
};
