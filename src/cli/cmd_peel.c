#include "cli/cli.h"
#include "report/text.h"

static void show_step(void *context, const struct peel *so_far)
{
    struct cli *cli = context;
    struct buf text = {0};
    text_peel_step(&text, cli->style, &(struct text_source){cli->snippet_name, &cli->snippet},
                   peel_last(so_far), so_far->step_count);
    cli_print(&text);
}

static int run(struct cli *cli)
{
    struct peel_options options = {cli_flag(cli, "keep-rlimit") != NULL,
                                   cli->json ? NULL : show_step, cli};
    struct request request;
    struct peel peel;
    cli->engine_options.jobs = 1;
    if (!cli_request(cli, &request) || !cli_engine(cli) ||
        !peel_run(cli->engine, &request, &options, &peel, &cli->error))
        return cli_fail(cli);

    if (cli->json) {
        cli_print_json(peel_to_json(&peel));
    } else {
        struct buf text = {0};
        text_peel_end(&text, cli->style, &peel);
        cli_print(&text);
    }
    peel_free(&peel);
    return 0;
}

static const struct flag flags[] = {
    {"keep-rlimit", NULL, "stop instead of switching rlimit off"},
    {0},
};

const struct command cmd_peel = {
    .name = "peel",
    .arguments = "SNIPPET",
    .summary = "switch off each layer that blocks a snippet, to see what is behind",
    .details = "Runs the snippet, switches off the layer that blocked it, and repeats until the\n"
               "verdict is not \"blocked\". The layers met are its chain. With every layer off it\n"
               "still reaches only the cell's decoys. Exit status: 0, whatever the chain.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared = FLAG_CODE | FLAGS_RUN | FLAG_JSON,
    .flags = flags,
    .run = run,
};
