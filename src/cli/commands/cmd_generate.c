#include <string.h>

#include "cli/cli.h"
#include "cli/help/completion.h"
#include "cli/help/manual.h"

static int run(struct cli *cli)
{
    const char *what = cli->arguments.items[0];
    bool ok = true;
    if (strcmp(what, "man") == 0)
        manual_page(cli_output());
    else if (strcmp(what, "bash") == 0)
        ok = completion_script(cli_output(), &cli->error);
    else
        ok = FAIL(&cli->error, "generate makes man or bash, not \"%s\"", what);
    if (!ok)
        buf_free(cli_output());
    return ok ? 0 : cli_fail(cli);
}

const struct command cmd_generate = {
    .name = "generate",
    .arguments = "man|bash",
    .summary = "print the manual page, or completion for bash",
    .details = "`make install` installs both. Without installing:\n"
               "  gauntlet generate man | man -l -\n"
               "  source <(gauntlet generate bash)\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
