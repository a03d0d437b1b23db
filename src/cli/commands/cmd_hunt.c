#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/corpus_flags.h"
#include "cli/job_summary.h"
#include "cli/progress.h"
#include "render/corpus/junit.h"
#include "render/hunt/hunt_json.h"
#include "render/hunt/hunt_text.h"
#include "research/hunt/hunt.h"

#define STATUS_FOUND 1
#define SEED_LIMIT 4294967295L

struct hunting {
    struct cli *cli;
    struct request request;
    struct hunt hunt;
    struct saved_findings saved;
    size_t *numbers; /* under which each finding was shown; 0 until it is */
    size_t number_count;
    size_t shown;
    struct buf plain; /* what has been shown, for the job summary */
};

/* Those that may still change wait for the end. */
static void show_findings(struct hunting *self, bool at_end)
{
    struct cli *cli = self->cli;
    while (self->number_count < self->hunt.finding_count)
        *ARRAY_PUSH(self->numbers, self->number_count) = 0;
    for (size_t i = 0; i < self->number_count; i++) {
        const struct finding *finding = &self->hunt.findings[i];
        if (self->numbers[i] || !(finding->is_final || at_end))
            continue;
        self->numbers[i] = ++self->shown;
        text_finding(&self->plain, (struct style){0}, finding, self->shown);
        buf_putc(&self->plain, '\n');
        if (cli->json)
            continue;
        progress_wipe();
        text_finding(cli_output(), cli->style, finding, self->shown);
        buf_putc(cli_output(), '\n');
    }
}

static bool look(void *context)
{
    show_findings(context, false);
    return cli_flush();
}

static bool read_options(struct cli *cli, struct hunt_options *options)
{
    long seed = 0, budget = 0;
    bool ok = cli_flag_integer(cli, "seed", 0, SEED_LIMIT, &seed) &&
              cli_flag_integer(cli, "budget", 1, HUNT_MOST_BUDGET, &budget);
    *options = (struct hunt_options){.seed = (unsigned long)seed,
                                     .budget = (size_t)budget,
                                     .first = cli_flag(cli, "first"),
                                     .techniques = cli_flag(cli, "techniques")};
    return ok;
}

static bool prepare_to_save(struct cli *cli)
{
    const char *folder = cli_flag(cli, "save");
    if (folder && (cli->settings.off || cli->settings.observe))
        return FAIL(&cli->error, "a case runs with every layer on, so --save takes no --off or "
                                 "--observe");
    return !folder || save_findings_prepare(folder, &cli->error) ||
           FAIL_PREFIX(&cli->error, "--save");
}

static bool save(struct hunting *self)
{
    struct cli *cli = self->cli;
    const char *folder = cli_flag(cli, "save");
    if (!folder)
        return true;
    struct job *job =
        save_findings_start(cli->engine, &self->request, &self->hunt, folder, &self->saved);
    if (!cli_wait(cli, "saving", job, NULL))
        return false;
    size_t lost = 0;
    for (size_t i = 0; i < self->saved.count; i++) {
        const char *problem = self->saved.items[i].problem;
        if (problem)
            cli_warn("not saved: %s: %s", self->hunt.findings[i].cause_id, problem);
        lost += problem != NULL;
    }
    return !lost ||
           FAIL(&cli->error, "--save: %zu finding%s could not be saved", lost, text_plural(lost));
}

static void show_summary(struct hunting *self)
{
    struct cli *cli = self->cli;
    if (cli->json)
        cli_print_json(hunt_to_json(&self->hunt, cli->policy, &self->saved));
    else
        text_hunt_summary(cli_output(), cli->style, &self->hunt, self->numbers, &self->saved);
    if (!cli->json && self->saved.count)
        text_hunt_after_saving(cli_output(), cli->style);
    if (job_summary_is_wanted()) {
        text_hunt_summary(&self->plain, (struct style){0}, &self->hunt, self->numbers,
                          &self->saved);
        job_summary_add("gauntlet hunt", &self->plain);
    }
}

static bool check_it_ran(const struct hunt *hunt, struct error *error)
{
    if (!hunt_obstacle(hunt))
        return true;
    char *reasons = strlist_join(&hunt->not_tried, "\n");
    error_set(error, "%s", hunt_obstacle(hunt));
    error_quote(error, reasons);
    free(reasons);
    return false;
}

/* What was found is shown and saved even if the search then failed. */
static bool search(struct hunting *self, struct hunt_options options)
{
    struct cli *cli = self->cli;
    struct job *job = hunt_start(cli->engine, &self->request, options, &self->hunt);
    bool searched = cli_wait_looking(cli, "hunt", job, look, self);
    if (!searched && !self->hunt.finding_count)
        return false;
    struct error why = cli->error;
    show_findings(self, true);
    cli_flush();
    bool saved = save(self);
    show_summary(self);
    if (!searched)
        cli->error = why;
    return searched && saved && check_it_ran(&self->hunt, &cli->error);
}

static bool write_junit(struct hunting *self, const char *trouble, double elapsed_ms)
{
    struct cli *cli = self->cli;
    if (!cli_flag(cli, "junit"))
        return true;
    struct engine_host host;
    bool has_host = cli->engine && engine_host(cli->engine, &host, IGNORE_ERROR);
    struct buf xml = {0};
    junit_hunt(&xml, &self->hunt, cli->policy, has_host ? &host : NULL, trouble, elapsed_ms);
    return cli_write_junit(cli, &xml);
}

static int run(struct cli *cli)
{
    struct hunt_options options;
    if (!read_options(cli, &options) || !cli_check_junit(cli))
        return cli_fail(cli);
    struct hunting self = {.cli = cli};
    double started_ms = clock_ms();
    bool ok = cli_request_template(cli, &self.request) && prepare_to_save(cli) && cli_engine(cli) &&
              search(&self, options);
    int status = !ok                             ? cli_fail(cli)
                 : self.hunt.end == HUNT_STOPPED ? STATUS_INTERRUPTED
                 : self.hunt.finding_count       ? STATUS_FOUND
                                                 : 0;
    if (!write_junit(&self, ok ? NULL : cli->error.message, clock_ms() - started_ms))
        status = cli_fail(cli);
    saved_findings_free(&self.saved);
    hunt_free(&self.hunt);
    buf_free(&self.plain);
    free(self.numbers);
    return status;
}

static const struct flag flags[] = {
    {"budget", "N", "candidates to try, at most (20000)"},
    {"seed", "N", "chooses among the candidates (0)"},
    {"first", NULL, "stop at the first escape"},
    {"techniques", "FILE|DIR", "also try these techniques"},
    {"save", "DIR", "keep each finding as a case in this folder"},
    JUNIT_FLAG,
    {0},
};

const struct command cmd_hunt = {
    .name = "hunt",
    .arguments = "",
    .summary = "search a target or a rule set for holes that no case covers",
    .details = "Learns what the sandbox accepts, explores from what it hands out, and builds\n"
               "attacks from those. Each finding is confirmed in a fresh run, minimized and\n"
               "explained. One seed and budget give one result. Ctrl-C gives the best so far.\n"
               "Exit status: 0 it found nothing, 1 it found an escape or an exposure, 2 it\n"
               "could not run or the sandbox ran nothing, 130 interrupted.\n",
    .shared = FLAG_TARGET | FLAGS_RUN | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
