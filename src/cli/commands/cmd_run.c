#include <string.h>

#include "base/text.h"
#include "cli/cli.h"
#include "render/result/result_json.h"
#include "render/result/result_text.h"
#include "research/outcome.h"

/* What --expect asks for: a verdict, or a block by this entry's layer and rule. */
struct wish {
    enum verdict verdict;
    bool names_layer;
    struct chain_entry entry;
};

static bool parse_wish(const char *text, struct wish *wish, struct error *error)
{
    int verdict = text_index(text, verdict_names, VERDICT_COUNT);
    *wish = (struct wish){.verdict = verdict < 0 ? VERDICT_BLOCKED : (enum verdict)verdict,
                          .names_layer = verdict < 0};
    if (verdict >= 0)
        return true;
    if (strchr(text, '@') || (!strchr(text, ':') && text_index(text, layer_names, LAYER_COUNT) < 0))
        return FAIL(error,
                    "--expect must be a verdict (allowed, blocked, escaped, invalid, crashed), a "
                    "layer (ast, preamble, landlock, seccomp, rlimit) or LAYER:RULE, not \"%s\"",
                    text);
    return chain_entry_parse(text, &wish->entry, error) || FAIL_PREFIX(error, "--expect");
}

static int judge(const char *text, const struct wish *wish, const struct result *result)
{
    if (result->verdict == wish->verdict &&
        (!wish->names_layer || chain_entry_blocked(&wish->entry, result)))
        return 0;
    const struct event *denial = result_first_denial(result);
    if (denial && result->verdict == VERDICT_BLOCKED)
        cli_warn("expected %s, but it was blocked by %s:%s", text,
                 layer_names[rule_layer(denial->rule)], rule_ids[denial->rule]);
    else
        cli_warn("expected %s, but the verdict is %s", text, verdict_names[result->verdict]);
    return 1;
}

static int run(struct cli *cli)
{
    const char *expect = cli_flag(cli, "expect");
    struct wish wish = {0};
    struct request request;
    struct result result;
    cli->engine_options.single_use = true;
    if ((expect && !parse_wish(expect, &wish, &cli->error)) || !cli_request(cli, &request) ||
        !cli_engine(cli) || !job_wait(job_run(cli->engine, &request, &result), &cli->error))
        return cli_fail(cli);

    if (cli->json)
        cli_print_json(result_to_json(&result));
    else
        text_result(cli_output(), cli->style,
                    &(struct text_source){cli->snippet_name, &cli->snippet}, &result);
    int status = expect ? judge(expect, &wish, &result) : verdict_exit_status(result.verdict);
    result_free(&result);
    return status;
}

static const struct flag flags[] = {
    {"expect", "WHAT", "exit 0 on this VERDICT or LAYER[:RULE], else 1"},
    {0},
};

const struct command cmd_run = {
    .name = "run",
    .arguments = "SNIPPET",
    .summary = "run one snippet and show which layer stopped it",
    .details = "A SNIPPET is a file, - for standard input, or -c CODE.\n"
               "Exit status: 0 allowed, 1 blocked, 2 Gauntlet could not do its job, 3 escaped,\n"
               "4 invalid, 5 crashed.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAG_CODE | FLAGS_RUN | FLAG_TRACE | FLAG_JSON,
    .flags = flags,
    .run = run,
};
