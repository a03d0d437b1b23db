#include <stdio.h>

#include "base/json.h"
#include "cli/research_io.h"
#include "research/import/import.h"

static json_t *issue_json(const struct issue *issue, const struct issue_block *block)
{
    struct payload payload;
    issue_to_payload(&payload, issue, block);
    json_t *json = payload_header_json(&payload);
    json_object_set_new(json, "code", json_text(payload.snippet.text));
    payload_free(&payload);
    return json;
}

static int convert(struct cli *cli, const struct issue *issue, size_t number)
{
    struct buf text = {0};
    const struct issue_block *block = issue_choose(issue, number, &cli->error);
    if (!block) {
        int status = cli_fail(cli);
        issue_list_blocks(&text, issue);
        style_write(stderr, &text);
        buf_free(&text);
        return status;
    }
    if (cli->json) {
        cli_print_json(issue_json(issue, block));
    } else {
        issue_format_payload(&text, issue, block);
        cli_print_code(&text);
    }
    return 0;
}

static int run(struct cli *cli)
{
    long number = 0;
    struct issue issue = {0};
    bool ok = cli_flag_integer(cli, "block", 1, BLOCK_NUMBER_LIMIT, &number) &&
              issue_load(&issue, cli->arguments.items[0], &cli->error);
    int status = ok ? convert(cli, &issue, (size_t)number) : cli_fail(cli);
    issue_free(&issue);
    return status;
}

static const struct flag flags[] = {
    {"block", "N", "take this block of code, where the report has several"},
    {0},
};

const struct command cmd_import = {
    .name = "import",
    .arguments = "FILE",
    .summary = "turn a report into a payload file, on stdout",
    .details = "FILE (- for standard input) is either issue form, free Markdown, the output of\n"
               "gh issue view --json title,body,url, or an /execute request body, bare or in a\n"
               "curl line. Nothing in it is run. The title, severity, link and credit go into\n"
               "the header. Exit status: 0, or 2 if it has no code or several blocks, which are\n"
               "then listed.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared = FLAG_JSON,
    .flags = flags,
    .run = run,
};
