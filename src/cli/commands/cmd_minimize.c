#include "cli/research_io.h"
#include "model/header.h"
#include "policy/defence.h"
#include "render/triage/triage_json.h"

static int show(struct cli *cli, const struct minimized *minimized)
{
    if (minimized->end == MINIMIZE_INVALID)
        return cli_fail_invalid(cli, &minimized->peels[0], 0);
    const struct peel *peel = &minimized->peels[0];
    if (cli_flag(cli, "keep-stdout") && peel->step_count && peel_last(peel)->out_truncated)
        cli_warn("warning: it prints more than the " RESULT_LONG_OUTPUT_WORDS
                 " that can be compared");
    struct buf text = {0};
    if (cli->json) {
        cli_print_json(minimized_to_json(minimized));
    } else {
        const struct snippet *best = &minimized->snippet;
        /* If nothing shorter worked, it is a jail's own bytes that are known to. */
        if (best->raw && !header_body_offset(best->text) && peel->step_count &&
            defence_of_result(peel_last(peel))->reads_stdin)
            buf_add(&text, best->raw, best->raw_len);
        else
            buf_puts(&text, best->text);
        if (text.len == 0 || text.data[text.len - 1] != '\n')
            buf_putc(&text, '\n');
        cli_print_code(&text);
        minimize_describe(&text, &minimized->progress);
        const char *reason = minimize_end_reason(minimized->end);
        cli_warn("%s%s%s", text.data, reason ? ": " : "", reason ? reason : "");
        buf_free(&text);
    }
    return minimized->end == MINIMIZE_STOPPED ? STATUS_INTERRUPTED : 0;
}

static int run(struct cli *cli)
{
    struct request request;
    if (!cli_payload_request(cli, &request) || !cli_engine(cli))
        return cli_fail(cli);
    struct minimize_options options = {.keep_stdout = cli_flag(cli, "keep-stdout")};
    struct minimized minimized;
    const volatile sig_atomic_t *stop = progress_catch_interrupt();
    struct job *job = minimize_start(cli->engine, &request, options, &minimized);
    int status = cli_wait(cli, "minimizing", job, stop) ? show(cli, &minimized) : cli_fail(cli);
    minimized_free(&minimized);
    return status;
}

static const struct flag flags[] = {
    {"keep-stdout", NULL, "keep what it prints, too"},
    {0},
};

const struct command cmd_minimize = {
    .name = "minimize",
    .arguments = "SNIPPET",
    .summary = "print the shortest snippet found with the same chain and breaches",
    .details = "Removes statements and blocks, inlines names and shortens expressions and\n"
               "literals, keeping each edit after which the snippet still peels the same way.\n"
               "Ctrl-C prints the best so far. Exit status: 0, 4 not valid Python, 130\n"
               "interrupted.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAG_CODE | FLAGS_RUN | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
