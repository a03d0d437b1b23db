#include <signal.h>

#include "base/json.h"
#include "cli/research_io.h"
#include "report/triage_text.h"
#include "research/outcome.h"

/* How late an interrupt is seen, should it come just before the wait. */
#define WAIT_MS 100
#define STATUS_INTERRUPTED (128 + SIGINT)

static volatile sig_atomic_t interrupted;

struct minimizing {
    struct cli *cli;
    struct progress progress;
    int status;
};

static void on_interrupt(int number)
{
    interrupted = number;
}

static void on_progress(void *context, const struct minimize_progress *figures)
{
    cli_show_minimizing(&((struct minimizing *)context)->progress, figures);
}

static json_t *minimized_json(const struct minimized *minimized)
{
    const struct minimize_progress *figures = &minimized->progress;
    json_t *json = json_pack(
        "{si so sb so sI sI sI sf}", "schema", RESULT_SCHEMA, "code",
        json_text(minimized->snippet.text), "complete", minimized->end == MINIMIZE_COMPLETE,
        "reason", json_text(minimize_end_reason(minimized->end)), "lines",
        (json_int_t)figures->lines, "original_lines", (json_int_t)figures->original_lines, "runs",
        (json_int_t)figures->runs, "elapsed_ms", (double)(long)figures->elapsed_ms);
    struct outcome outcome = outcome_of_peel(&minimized->peels[0]);
    if (minimized->peels[0].step_count)
        json_object_update_new(json, outcome_to_json(&outcome));
    return json;
}

static int show(struct cli *cli, const struct minimized *minimized)
{
    if (minimized->end == MINIMIZE_INVALID)
        return cli_fail_invalid(cli, minimized);
    struct buf text = {0};
    if (cli->json) {
        cli_print_json(minimized_json(minimized));
    } else {
        buf_puts(&text, minimized->snippet.text);
        if (text.len == 0 || text.data[text.len - 1] != '\n')
            buf_putc(&text, '\n');
        cli_print_code(&text);
        text_minimize_progress(&text, &minimized->progress);
        const char *reason = minimize_end_reason(minimized->end);
        cli_warn("%s%s%s", text.data, reason ? ": " : "", reason ? reason : "");
        buf_free(&text);
    }
    return minimized->end == MINIMIZE_STOPPED ? STATUS_INTERRUPTED : 0;
}

static void on_done(void *context, struct minimized *minimized, const struct error *error)
{
    struct minimizing *minimizing = context;
    progress_end(&minimizing->progress);
    minimizing->status =
        minimized ? show(minimizing->cli, minimized) : cli_failf("%s", error->message);
}

static int run(struct cli *cli)
{
    struct request request;
    if (!cli_payload_request(cli, &request) || !cli_engine(cli))
        return cli_fail(cli);
    struct minimizing minimizing = {cli, progress_begin("minimizing"), STATUS_PENDING};
    struct minimize_options options = {NULL, cli_flag(cli, "keep-stdout") != NULL, on_progress,
                                       &minimizing};
    /* A second interrupt ends the command at once. */
    sigaction(SIGINT,
              &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND}, NULL);
    struct minimize_job *job = minimize_start(cli->engine, &request, &options, on_done);
    while (minimizing.status == STATUS_PENDING && !interrupted)
        engine_dispatch(cli->engine, WAIT_MS);
    if (minimizing.status == STATUS_PENDING) {
        struct minimized best;
        minimize_stop(job, &best);
        on_done(&minimizing, &best, &cli->error);
        minimized_free(&best);
    }
    return minimizing.status;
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
    .shared = FLAG_CODE | FLAGS_RUN | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
