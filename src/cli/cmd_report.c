#include <stdlib.h>

#include "cli/research_io.h"
#include "report/markdown.h"

struct reporting {
    struct cli *cli;
    struct progress progress;
    int status;
};

static void on_progress(void *context, const struct minimize_progress *figures)
{
    cli_show_minimizing(&((struct reporting *)context)->progress, figures);
}

static int show(const struct cli *cli, const struct evidence *evidence)
{
    if (evidence->minimal.end == MINIMIZE_INVALID)
        return cli_fail_invalid(cli, &evidence->minimal);
    const char *profile = cli->profile_name ? cli->profile_name : getenv("SANDBOX_PROFILE");
    struct markdown_options options = {cli_flag(cli, "ctf") ? FORM_CTF : FORM_ESCAPE_VECTOR,
                                       profile && *profile ? profile : NULL, cli->rules_name};
    struct buf text = {0};
    markdown_report(&text, evidence, &options);
    cli_print_code(&text);
    return 0;
}

static void on_done(void *context, struct evidence *evidence, const struct error *error)
{
    struct reporting *reporting = context;
    progress_end(&reporting->progress);
    reporting->status = evidence ? show(reporting->cli, evidence) : cli_failf("%s", error->message);
}

static int run(struct cli *cli)
{
    struct request request;
    struct corpus corpus = {0};
    struct reporting reporting = {cli, progress_begin("minimizing"), STATUS_PENDING};
    struct evidence_options options = {&corpus, on_progress, &reporting};
    if (!cli_payload_request(cli, &request) || !cli_known_cases(cli, false, &corpus) ||
        !cli_engine(cli) || !evidence_start(cli->engine, &request, &options, on_done, &cli->error))
        reporting.status = cli_fail(cli);
    while (reporting.status == STATUS_PENDING)
        engine_dispatch(cli->engine, -1);
    corpus_free(&corpus);
    return reporting.status;
}

static const struct flag flags[] = {
    {"ctf", NULL, "fill in the CTF Finding form instead"},
    {"corpus", "DIR", "the cases to compare with (the shipped ones)"},
    {0},
};

const struct command cmd_report = {
    .name = "report",
    .arguments = "SNIPPET",
    .summary = "print an Escape Vector issue for a snippet, filled in from evidence",
    .details = "The Markdown has the minimal payload, what each layer did, what was reached, a\n"
               "severity and a tier, any duplicate in the corpus, and a rule that was seen to\n"
               "block it, with the ordinary cases that the rule breaks. For a finding against\n"
               "code-sandbox, pass --rules reference. Exit status: 0, or 4 not valid Python.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared = FLAG_CODE | FLAGS_RUN | FLAG_JOBS,
    .flags = flags,
    .run = run,
};
