#include <stdio.h>

#include "base/json.h"
#include "cli/research_io.h"

static void warn_of(const struct strlist *remarks)
{
    for (size_t i = 0; i < remarks->count; i++)
        cli_warn("note: %s", remarks->items[i]);
}

/* Says what `cli` failed at, and then what there is to choose from. Frees that. */
static int fail_with_list(const struct cli *cli, struct buf *list)
{
    int status = cli_fail(cli);
    style_write(stderr, list);
    buf_free(list);
    return status;
}

static void print_payload(const struct cli *cli, const struct issue *issue,
                          const struct imported *imported, size_t index)
{
    const struct payload *payload = &imported->items[index].payload;
    struct strlist remarks = {0};
    imported_remarks(&remarks, imported, index);
    if (cli->json) {
        json_t *json = payload_header_json(payload);
        json_object_set_new(json, "code", json_text(payload->snippet.text));
        if (remarks.count)
            json_object_set_new(json, "remarks", json_strlist(&remarks));
        cli_print_json(json);
    } else {
        struct buf text = {0};
        warn_of(&remarks);
        issue_format_payload(&text, issue, payload);
        cli_print_code(&text);
    }
    strlist_free(&remarks);
}

static int print_payloads(struct cli *cli, const struct issue *issue,
                          const struct imported *imported)
{
    if (imported->count > 1 && !cli_flag(cli, "all")) {
        struct buf list = {0};
        warn_of(&imported->remarks);
        error_set(&cli->error,
                  "%s submits %zu strings: choose one with --string N, or give the file to "
                  "triage --save for a case from each",
                  issue->name, imported->count);
        imported_list(&list, imported);
        return fail_with_list(cli, &list);
    }
    for (size_t i = 0; i < imported->count; i++)
        print_payload(cli, issue, imported, i);
    return 0;
}

static int convert(struct cli *cli, const struct issue *issue, size_t number,
                   const struct import_options *options)
{
    const struct issue_block *block = issue_choose(issue, number, &cli->error);
    if (!block) {
        struct buf list = {0};
        issue_list_blocks(&list, issue);
        return fail_with_list(cli, &list);
    }
    struct imported imported = {0};
    cli->engine_options.single_use = true;
    bool ok = cli_engine(cli) &&
              job_wait(import_start(cli->engine, issue, block, options, &imported), &cli->error);
    int status = ok ? print_payloads(cli, issue, &imported) : cli_fail(cli);
    imported_free(&imported);
    return status;
}

static int run(struct cli *cli)
{
    if (cli_flag(cli, "all") && !cli->json)
        return cli_failf("--all needs --json, since a payload file holds only one");
    size_t block;
    struct import_options options;
    struct issue issue = {0};
    bool ok = cli_import_flags(cli, &block, &options) &&
              issue_load(&issue, cli->arguments.items[0], &cli->error);
    int status = ok ? convert(cli, &issue, block, &options) : cli_fail(cli);
    issue_free(&issue);
    return status;
}

static const struct flag flags[] = {
    {"block", "N", "take this block of code, where the report has several"},
    {"string", "N", "take this one of the strings that the code submits"},
    {"whole", NULL, "take the code itself, not a string that it submits"},
    {"all", NULL, "with --json, print every such string, one line each"},
    {0},
};

const struct command cmd_import = {
    .name = "import",
    .arguments = "FILE",
    .summary = "turn a report into a payload file, on stdout",
    .details = "FILE (- for standard input) is either issue form, free Markdown, the output of\n"
               "gh issue view --json title,body,url, or an /execute request body, bare or in a\n"
               "curl line; or Python. Of a host script or a file of tests, the payload is the\n"
               "string that it submits. Nothing is run. The title, severity, link, credit and\n"
               "profile go into the header; with no profile named, the one that the imports fit.\n"
               "What was chosen or left out is said on stderr. Exit status: 0, or 2 if it has no\n"
               "code, or several blocks or strings, which are then listed.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared = FLAG_JSON,
    .flags = flags,
    .run = run,
};
