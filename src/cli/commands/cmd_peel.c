#include "cli/cli.h"
#include "render/result/result_json.h"
#include "render/result/result_text.h"

struct peeling {
    const struct cli *cli;
    struct peel peel;
};

static void show_step(void *context, const struct job_progress *progress)
{
    (void)progress;
    const struct cli *cli = ((struct peeling *)context)->cli;
    const struct peel *so_far = &((struct peeling *)context)->peel;
    text_peel_step(cli_output(), cli->style,
                   &(struct text_source){cli->snippet_name, &cli->snippet}, peel_last(so_far),
                   so_far->step_count);
    cli_flush();
}

static int run(struct cli *cli)
{
    struct request request;
    struct peeling peeling = {.cli = cli};
    cli->engine_options.jobs = 1;
    if (!cli_request(cli, &request) || !cli_engine(cli))
        return cli_fail(cli);
    struct job *job =
        peel_start(cli->engine, &request, cli_flag(cli, "keep-rlimit"), &peeling.peel);
    bool ok = job_wait_watching(job, cli->json ? NULL : show_step, &peeling, NULL, &cli->error);
    if (ok && cli->json)
        cli_print_json(peel_to_json(&peeling.peel));
    else if (ok)
        text_peel_end(cli_output(), cli->style, &peeling.peel);
    peel_free(&peeling.peel);
    return ok ? 0 : cli_fail(cli);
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
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAG_CODE | FLAGS_RUN | FLAG_TRACE | FLAG_JSON,
    .flags = flags,
    .run = run,
};
