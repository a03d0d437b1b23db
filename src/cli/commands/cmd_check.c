#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/cli.h"
#include "policy/defence.h"
#include "render/result/result_json.h"
#include "render/result/result_text.h"

struct tally {
    size_t verdicts[VERDICT_COUNT];
    size_t unreadable;
    size_t unchecked;        /* read, but with no verdict */
    struct strlist profiles; /* that gave the verdicts */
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

/* For a snippet that gets no verdict, with the cause in the `cli`. */
static bool show_failure(struct cli *cli, const char *path, size_t *count)
{
    ++*count;
    cli_fail(cli);
    return !cli->json || cli_print_json(json_pack("{soso}", "file", json_text(path ? path : "-c"),
                                                  "error", json_text(cli->error.message)));
}

/* Nothing of the snippet's is executed, so a limit that is reached has stopped our own work. */
static bool is_finished(const struct result *result, const char *name, struct error *error)
{
    const char *limit = result->breach_count ? result->breaches[0].detail : NULL;
    for (size_t i = 0; i < result->event_count; i++)
        if (rule_layer(result->events[i].rule) == LAYER_RLIMIT)
            limit = result->events[i].detail;
    return !limit || FAIL(error, "the check of %s did not finish: %s; raise %s", name, limit,
                          result->timed_out ? "--timeout, or the profile's timeout_max"
                                            : "that limit in the profile's resources");
}

static bool check_snippet(struct cli *cli, const char *path, struct snippet *snippet,
                          struct tally *tally)
{
    struct request request;
    struct result result;
    if (!cli_request_for(cli, cli_source_name(path), snippet, &request))
        return show_failure(cli, path, &tally->unchecked);
    request.mode = MODE_CHECK;
    if (!job_wait(job_run(cli->engine, &request, &result), &cli->error)) {
        cli_fail(cli);
        return false;
    }
    bool ok;
    if (is_finished(&result, cli_source_name(path), &cli->error)) {
        tally->verdicts[result.verdict]++;
        strlist_add_new(&tally->profiles, request.policy->profile.origin.label);
        ok = show_result(cli, path, snippet, &result);
    } else {
        ok = show_failure(cli, path, &tally->unchecked);
    }
    result_free(&result);
    return ok;
}

/* Checks a file, or -c if `path` is NULL. False if there is no use in going on. */
static bool check_one(struct cli *cli, const char *path, struct tally *tally)
{
    const char *code = cli->code ? cli->code : "";
    struct snippet snippet;
    if (path ? !snippet_from_file(&snippet, path, &cli->error)
             : !snippet_from_text(&snippet, code, strlen(code), &cli->error))
        return show_failure(cli, path, &tally->unreadable);
    bool ok = check_snippet(cli, path, &snippet, tally);
    snippet_free(&snippet);
    return ok;
}

static void show_tally(struct cli *cli, const struct policy *usual, const struct tally *tally,
                       size_t total)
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
    if (tally->unchecked)
        buf_printf(out, "%s%zu with no verdict", tally->unreadable ? ", " : separator,
                   tally->unchecked);
    char *profiles = strlist_join(&tally->profiles, " or ");
    style_printf(out, cli->style, TONE_FAINT, " (ast layer only; profile %s, %s %s)\n",
                 *profiles ? profiles : usual->profile.origin.label, defence_of(usual)->option,
                 usual->rules.origin.label);
    free(profiles);
}

static int run(struct cli *cli)
{
    static const enum verdict worst_first[] = {VERDICT_CRASHED, VERDICT_INVALID, VERDICT_BLOCKED};
    size_t total = cli->arguments.count + (cli->code != NULL);
    cli->engine_options.single_use = total == 1;
    if (!cli_policy(cli) || !cli_engine(cli))
        return cli_fail(cli);

    struct policy *usual = policy_retain(cli->policy);
    struct tally tally = {0};
    bool ok = !cli->code || check_one(cli, NULL, &tally);
    for (size_t i = 0; ok && i < cli->arguments.count; i++)
        ok = check_one(cli, cli->arguments.items[i], &tally);
    if (ok && !cli->json)
        show_tally(cli, usual, &tally, total);
    policy_release(usual);
    strlist_free(&tally.profiles);
    if (!ok || tally.unreadable || tally.unchecked)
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
               "Exit status, the worst of: 2 a file could not be read or checked in time,\n"
               "4 invalid, 1 blocked, 0 allowed.\n",
    .least_arguments = 1,
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_TARGET | FLAG_CODE | FLAGS_RUN | FLAG_JSON,
    .run = run,
};
