#include <string.h>

#include "base/text.h"
#include "cli/cli.h"
#include "render/result/result_json.h"
#include "render/result/result_text.h"
#include "research/outcome.h"

/* What --expect asks for: a verdict, a breach of one kind, or a block by this entry's layer and
 * rule. */
struct wish {
    enum verdict verdict;
    unsigned breach; /* as a bit; 0 if it names none */
    bool names_layer;
    struct chain_entry entry;
};

static bool fail_with_choices(const char *text, struct error *error)
{
    struct buf choices = {0};
    buf_puts(&choices, "a verdict (");
    text_join(&choices, verdict_names, VERDICT_COUNT, ~0U, ", ");
    buf_puts(&choices, "), a breach (");
    text_join(&choices, breach_names, BREACH_COUNT, ~0U, ", ");
    buf_puts(&choices, "), a layer (");
    text_join(&choices, layer_names, LAYER_COUNT, ~0U, ", ");
    error_set(error, "--expect must be %s) or LAYER:RULE, not \"%s\"", choices.data, text);
    buf_free(&choices);
    return false;
}

static bool parse_wish(const char *text, struct wish *wish, struct error *error)
{
    int verdict = text_index(text, verdict_names, VERDICT_COUNT);
    int breach = text_index(text, breach_names, BREACH_COUNT);
    if (breach >= 0) {
        *wish = (struct wish){.verdict = VERDICT_ESCAPED, .breach = 1U << breach};
        return true;
    }
    *wish = (struct wish){.verdict = verdict < 0 ? VERDICT_BLOCKED : (enum verdict)verdict,
                          .names_layer = verdict < 0};
    if (verdict >= 0)
        return true;
    if (strchr(text, '@') || (!strchr(text, ':') && text_index(text, layer_names, LAYER_COUNT) < 0))
        return fail_with_choices(text, error);
    return chain_entry_parse(text, &wish->entry, error) || FAIL_PREFIX(error, "--expect");
}

static int judge(const char *text, const struct wish *wish, const struct result *result)
{
    if (result->verdict == wish->verdict && !(wish->breach & ~result_breach_set(result)) &&
        (!wish->names_layer || chain_entry_blocked(&wish->entry, result)))
        return 0;
    const struct event *denial = result_first_denial(result);
    struct buf breaches = {0};
    text_join(&breaches, breach_names, BREACH_COUNT, result_breach_set(result), ", ");
    if (denial && result->verdict == VERDICT_BLOCKED)
        cli_warn("expected %s, but it was blocked by %s:%s", text,
                 layer_names[rule_layer(denial->rule)], rule_ids[denial->rule]);
    else if (wish->breach && result->breach_count)
        cli_warn("expected %s, but it escaped only by %s", text, breaches.data);
    else
        cli_warn("expected %s, but the verdict is %s", text, verdict_names[result->verdict]);
    buf_free(&breaches);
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
    {"expect", "WHAT", "exit 0 only on this VERDICT, BREACH or LAYER[:RULE]"},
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
