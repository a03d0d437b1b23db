#include "cli/research_io.h"
#include "render/corpus/corpus_json.h"
#include "render/corpus/corpus_text.h"
#include "research/replay/add.h"

static int add(struct cli *cli, const struct add_request *request, struct added *added)
{
    struct job *job = add_start(cli->engine, request, added);
    if (!job_started(job, &cli->error))
        return cli_fail(cli);
    if (!job_wait(job, &cli->error)) {
        cli_warn("not saved: %s", cli->error.message);
        return added->refused ? 1 : STATUS_TROUBLE;
    }
    if (cli->json)
        cli_print_json(added_to_json(&added->saved));
    else
        text_added(cli_output(), cli->style, &added->saved);
    return 0;
}

static bool read_request(struct cli *cli, struct add_request *request)
{
    int class = CLASS_SANDBOX_ESCAPE;
    int severity = SEVERITY_NONE;
    bool ok = cli_flag_choice(cli, "class", class_names, CLASS_COUNT, &class) &&
              cli_flag_choice(cli, "severity", severity_names, SEVERITY_COUNT, &severity);
    *request = (struct add_request){
        .snippet = &cli->snippet,
        .folder = cli_flag(cli, "corpus"),
        .name = cli_flag(cli, "name"),
        .title = cli_flag(cli, "title"),
        .class = (enum payload_class) class,
        .class_given = cli_flag(cli, "class"),
        .severity = (enum severity)severity,
        .profile = policy_named_profile(cli->profile_name),
        .settings = cli->settings,
        .link = cli_flag(cli, "link"),
        .credit = cli_flag(cli, "credit"),
        .known_gap = cli_flag(cli, "known-gap"),
    };
    return ok && ((request->folder && request->name) ||
                  FAIL(&cli->error, "add needs --corpus DIR and --name NAME, to save DIR/NAME.py"));
}

/* Where SANDBOX_PROFILE outranks the snippet's header, that is said as it is for a run. */
static bool read_snippet(struct cli *cli)
{
    bool outranked = !cli->profile_name && policy_named_profile(NULL);
    return outranked ? cli_payload_request(cli, &(struct request){0}) : cli_snippet(cli);
}

static int run(struct cli *cli)
{
    struct add_request request;
    if (!read_request(cli, &request) || (cli->defence_name && !cli_policy(cli)) ||
        !read_snippet(cli) || !cli_engine(cli))
        return cli_fail(cli);
    struct strlist tags = {0};
    struct added added;
    cli_flag_list(cli, "tag", &tags);
    request.tags = &tags;
    request.rules = cli->defence_name ? cli->policy : NULL;
    request.origin = cli->snippet_name;
    int status = add(cli, &request, &added);
    payload_free(&added.saved);
    strlist_free(&tags);
    return status;
}

static const struct flag flags[] = {
    {"corpus", "DIR", "the corpus's folder, made if it is missing"},
    {"name", "NAME", "the case's id, such as frames/generator"},
    {"class", "CLASS", "what it must prove (sandbox-escape)"},
    {"title", "TEXT", "what it does (made from the name)"},
    {"severity", "LEVEL", "low, medium, high or critical"},
    {"tag", "TAG,...", "tags to filter by"},
    {"link", "URL", "where it was reported"},
    {"credit", "TEXT", "who found it"},
    {"known-gap", "REASON", "accept that it gets through hardened"},
    {0},
};

const struct command cmd_add = {
    .name = "add",
    .arguments = "SNIPPET",
    .summary = "save a snippet as a case, with what it does under both rule sets",
    .details = "Saves DIR/NAME.py, so it needs --corpus and --name. --rules FILE or an adapter\n"
               "is recorded too, under its own name; a shipped rule set or a script alone.\n"
               "A CLASS is sandbox-escape, info-leak, denial-of-service, guardrail-bypass,\n"
               "must-block or ordinary. A header of the snippet's own gives the defaults. No\n"
               "case is ever overwritten. Exit status: 0 saved, 1 it proves nothing for its\n"
               "class or gets through hardened, 2 it could not be run or saved.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAG_CODE | FLAGS_POLICY | FLAG_TIMEOUT | FLAG_COLD |
              FLAGS_HOST | FLAG_JSON,
    .flags = flags,
    .run = run,
};
