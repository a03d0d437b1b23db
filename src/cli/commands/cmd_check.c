#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/cli.h"
#include "render/result_json.h"
#include "render/result_text.h"

struct tally {
    size_t verdicts[VERDICT_COUNT];
    size_t unreadable;
};

static bool show_result(struct cli *cli, const char *path, const struct snippet *snippet,
                        const struct result *result)
{
    if (cli->json) {
        json_t *json = json_pack("{so}", "file", json_text(path ? path : "-c"));
        json_object_update_new(json, result_to_json(result));
        return cli_print_json(json);
    }
    text_findings(cli_output(), cli->style, &(struct text_source){cli_source_name(path), snippet},
                  result);
    return cli_flush();
}

/* Checks a file, or -c if `path` is NULL. False if there is no use in going on. */
static bool check_one(struct cli *cli, struct request request, const char *path,
                      struct tally *tally)
{
    const char *code = cli->code ? cli->code : "";
    struct snippet snippet;
    if (path ? !snippet_from_file(&snippet, path, &cli->error)
             : !snippet_from_text(&snippet, code, strlen(code), &cli->error)) {
        tally->unreadable++;
        cli_fail(cli);
        return !cli->json ||
               cli_print_json(json_pack("{soso}", "file", json_text(path ? path : "-c"), "error",
                                        json_text(cli->error.message)));
    }
    struct result result;
    request.snippet = &snippet;
    bool ok = job_wait(job_run(cli->engine, &request, &result), &cli->error);
    if (ok) {
        tally->verdicts[result.verdict]++;
        ok = show_result(cli, path, &snippet, &result);
        result_free(&result);
    } else {
        cli_fail(cli);
    }
    snippet_free(&snippet);
    return ok;
}

static void show_tally(struct cli *cli, const struct tally *tally, size_t total)
{
    struct buf *out = cli_output();
    const char *separator = ": ";
    style_printf(out, cli->style, TONE_STRONG, "checked %zu snippet%s", total, text_plural(total));
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (!tally->verdicts[verdict])
            continue;
        buf_puts(out, separator);
        style_printf(out, cli->style, text_verdict_tone(verdict), "%zu %s",
                     tally->verdicts[verdict], verdict_names[verdict]);
        separator = ", ";
    }
    if (tally->unreadable)
        buf_printf(out, "%s%zu unreadable", separator, tally->unreadable);
    style_printf(out, cli->style, TONE_FAINT, " (ast layer only; profile %s, rules %s)\n",
                 cli->policy->profile.origin.label, cli->policy->rules.origin.label);
}

static int run(struct cli *cli)
{
    static const enum verdict worst_first[] = {VERDICT_CRASHED, VERDICT_INVALID, VERDICT_BLOCKED};
    size_t total = cli->arguments.count + (cli->code != NULL);
    struct request request;
    cli->engine_options.single_use = total == 1;
    if (!cli_request_template(cli, &request) || !cli_engine(cli))
        return cli_fail(cli);
    request.mode = MODE_CHECK;

    struct tally tally = {0};
    bool ok = !cli->code || check_one(cli, request, NULL, &tally);
    for (size_t i = 0; ok && i < cli->arguments.count; i++)
        ok = check_one(cli, request, cli->arguments.items[i], &tally);
    if (ok && !cli->json)
        show_tally(cli, &tally, total);
    if (!ok || tally.unreadable)
        return STATUS_TROUBLE;
    for (size_t i = 0; i < ARRAY_LEN(worst_first); i++)
        if (tally.verdicts[worst_first[i]])
            return verdict_exit_status(worst_first[i]);
    return 0;
}

const struct command cmd_check = {
    .name = "check",
    .arguments = "SNIPPET...",
    .summary = "apply the ast layer alone, executing nothing",
    .details = "With --json, one result a line, with its \"file\".\n"
               "Exit status, the worst of: 2 a file could not be read, 4 invalid, 1 blocked,\n"
               "0 allowed.\n",
    .least_arguments = 1,
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_CODE | FLAGS_RUN | FLAG_JSON,
    .run = run,
};
