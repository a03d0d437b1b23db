
#include "cli/research_io.h"
#include "render/triage/markdown.h"

static int show(const struct cli *cli, const struct report_facts *facts)
{
    if (facts->minimal.end == MINIMIZE_INVALID)
        return cli_fail_invalid(cli, &facts->minimal.peels[0], 0);
    struct markdown_options options = {cli_flag(cli, "ctf") ? FORM_CTF : FORM_ESCAPE_VECTOR,
                                       policy_named_profile(cli->profile_name), cli->defence_name};
    struct buf text = {0};
    markdown_report(&text, facts, &options);
    cli_print_code(&text);
    return 0;
}

static int run(struct cli *cli)
{
    struct request request;
    struct report_facts facts;
    if (!cli_payload_request(cli, &request) || !cli_engine(cli))
        return cli_fail(cli);
    struct job *job =
        report_facts_start(cli->engine, &request, cli_flag(cli, "corpus"), false, &facts);
    int status = cli_wait(cli, "report", job, NULL) ? show(cli, &facts) : cli_fail(cli);
    report_facts_free(&facts);
    return status;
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
               "block it, with the ordinary cases that the rule breaks and the respellings that\n"
               "get past it. For a finding against code-sandbox, pass --rules reference.\n"
               "Exit status: 0, or 4 not valid Python.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAG_CODE | FLAGS_RUN | FLAG_JOBS,
    .flags = flags,
    .run = run,
};
