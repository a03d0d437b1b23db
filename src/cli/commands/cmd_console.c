#include <locale.h>
#include <unistd.h>

#include "cli/session_flags.h"
#include "console/screen/screen.h"

static int run(struct cli *cli)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return cli_failf("the console needs a terminal. Without one, use `gauntlet run SNIPPET`, "
                         "or `gauntlet repl`, which reads a pipe");
    setlocale(LC_CTYPE, "");
    struct screen_options options = {.path = cli->arguments.count ? cli->arguments.items[0] : NULL,
                                     .ascii = cli_flag(cli, "ascii") != NULL,
                                     .live = !cli_flag(cli, "manual")};
    struct session session;
    if (!session_flags_open(cli, &session))
        return cli_fail(cli);
    bool ok = screen_run(&session, &options, &cli->error);
    return session_flags_close(&session, ok ? 0 : cli_fail(cli));
}

static const struct flag flags[] = {
    {"manual", NULL, "run the snippet only on Ctrl-R, not at each pause"},
    {"ascii", NULL, "draw with ASCII alone"},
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
