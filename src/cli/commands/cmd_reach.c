#include "cli/cli.h"
#include "policy/defence.h"
#include "render/triage/triage_json.h"
#include "render/triage/triage_text.h"

static int run(struct cli *cli)
{
    long depth = 0;
    struct reach reach;
    if (!cli_flag_integer(cli, "depth", 1, REACH_MOST_DEPTH, &depth) || !cli_policy(cli))
        return cli_fail(cli);
    /* Known rules take one long run, and a hunt many short ones. */
    if (defence_of(cli->policy)->has_known_rules)
        cli->engine_options.jobs = 1;
    if (!cli_engine(cli))
        return cli_fail(cli);
    bool ok =
        job_wait(reach_start(cli->engine, cli->policy, (int)depth, cli->settings.timeout, &reach),
                 &cli->error);
    if (ok && cli->json)
        cli_print_json(reach_to_json(&reach));
    else if (ok)
        text_reach(cli_output(), cli->style, cli->policy, &reach);
    int status = ok ? reach.route_count > 0 : cli_fail(cli);
    reach_free(&reach);
    return status;
}

static const struct flag flags[] = {
    {"depth", "N", "the most steps from a module or a name (6)"},
    {0},
};

const struct command cmd_reach = {
    .name = "reach",
    .arguments = "",
    .summary = "find routes from what a snippet may use to dangerous objects",
    .details = "Searches inside the cell, by attribute, item and from-import, for dangerous\n"
               "modules, builtins and frames that a snippet can get with no event. It makes no\n"
               "calls. The shortest route to each is printed as code, once a run has confirmed\n"
               "it, with the line of a rule file that closes its kind. Under --target it\n"
               "starts from all that the sandbox hands out, and tries harmless calls too.\n"
               "Exit status: 0 no route, 1 some are open, 2 it could not search.\n",
    .shared = FLAG_TARGET | FLAGS_POLICY | FLAGS_HOST | FLAG_TIMEOUT | FLAG_JSON,
    .flags = flags,
    .run = run,
};
