#include "base/json.h"
#include "cli/research_io.h"
#include "render/triage/triage_json.h"
#include "render/triage/triage_text.h"
#include "research/triage/triage_batch.h"

struct triaging {
    struct cli *cli;
    int width; /* of the table's first column; 0 until it has its heading */
    int status;
};

static void add_row(struct buf *out, struct triaging *triaging, const char *name,
                    const struct triage *triage, const struct error *error)
{
    struct style style = triaging->cli->style;
    if (!triaging->width) {
        triaging->width = text_triage_width(&triaging->cli->arguments);
        text_triage_heading(out, style, triaging->width,
                            triaging->cli->defence_name ? triaging->cli->policy : NULL);
    }
    if (triage)
        text_triage_row(out, style, triaging->width, triage);
    else
        text_triage_failure(out, style, triaging->width, name, error);
}

static bool show(void *context, const char *path, const struct triage *triage,
                 const struct error *error)
{
    struct triaging *triaging = context;
    const struct cli *cli = triaging->cli;
    const char *name = cli_source_name(path);
    progress_wipe();
    if (!triage || triage->save_failed)
        triaging->status = STATUS_TROUBLE;
    if (cli->json)
        json_add_line(cli_output(), triage ? triage_to_json(triage)
                                           : json_pack("{so so}", "file", json_text(name), "error",
                                                       json_text(error->message)));
    else if (cli->arguments.count > 1 || (triage && triage->has_siblings))
        add_row(cli_output(), triaging, name, triage, error);
    else if (triage)
        text_triage(cli_output(), cli->style, triage);
    else
        cli_warn("%s", error->message);
    return cli_flush();
}

static int run(struct cli *cli)
{
    size_t block;
    struct import_options choice;
    if (!cli_import_flags(cli, &block, &choice) || !cli_policy(cli) || !cli_engine(cli))
        return cli_fail(cli);
    struct triaging triaging = {.cli = cli};
    struct triage_batch batch = {
        .files = &cli->arguments,
        .block = block,
        .string = choice.string,
        .whole = choice.whole,
        .target = cli->defence_name ? cli->policy : NULL,
        .profile = cli->profile_name,
        .settings = cli->settings,
        .corpus_folder = cli_flag(cli, "corpus"),
        .save = cli_flag(cli, "save"),
        .on_report = show,
        .context = &triaging,
    };
    return cli_wait(cli, "reading", triage_batch_start(cli->engine, &batch), NULL) ? triaging.status
                                                                                   : cli_fail(cli);
}

static const struct flag flags[] = {
    {"block", "N", "take this block of code, where a report has several"},
    {"string", "N", "take this one of the strings that the code submits"},
    {"whole", NULL, "take the code itself, not a string that it submits"},
    {"corpus", "DIR", "cases to compare with and add to (the shipped ones)"},
    {"save", NULL, "add each new finding to the corpus"},
    {0},
};

const struct command cmd_triage = {
    .name = "triage",
    .arguments = "FILE...",
    .summary = "import, peel, minimize and look for a duplicate, in one step",
    .details = "Each FILE is a report, as for import, or a .py file. Of a host script or a file\n"
               "of tests, each string that it submits is a payload. A payload is peeled under\n"
               "hardened, and under reference or --target. One is shown in full, several as a\n"
               "table; with --json, one line each. Exit status: 0, or 2 if a file could not be\n"
               "read or saved, which does not stop the rest.\n",
    .least_arguments = 1,
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_TARGET | FLAG_PROFILE | FLAG_TIMEOUT | FLAGS_HOST | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
