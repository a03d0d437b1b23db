#include <stdlib.h>
#include <string.h>

#include "base/install.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/research_io.h"
#include "report/triage_text.h"

#define WIDTH_LIMIT 60

struct triaging {
    struct cli *cli;
    struct triage_options options;
    struct corpus corpus;
    struct progress progress;
    size_t block;
    int width; /* of the table's first column; 0 for a single report */
    const char *name;
    bool busy;
    int status;
};

static void on_progress(void *context, const struct minimize_progress *figures)
{
    cli_show_minimizing(&((struct triaging *)context)->progress, figures);
}

static void show_failure(struct triaging *triaging, const struct error *error)
{
    struct buf text = {0};
    triaging->status = STATUS_TROUBLE;
    if (triaging->cli->json)
        json_add_line(&text, json_pack("{so so}", "file", json_text(triaging->name), "error",
                                       json_text(error->message)));
    else if (triaging->width)
        text_triage_failure(&text, triaging->cli->style, triaging->width, triaging->name, error);
    else
        cli_warn("%s", error->message);
    cli_print(&text);
}

static void on_done(void *context, struct triage *triage, const struct error *error)
{
    struct triaging *triaging = context;
    const struct cli *cli = triaging->cli;
    struct buf text = {0};
    triaging->busy = false;
    progress_end(&triaging->progress);
    if (!triage) {
        show_failure(triaging, error);
        return;
    }
    if (cli->json)
        json_add_line(&text, triage_to_json(triage));
    else if (triaging->width)
        text_triage_row(&text, cli->style, triaging->width, triage);
    else
        text_triage(&text, cli->style, triage);
    cli_print(&text);
    triage_remember(&triaging->corpus, triage);
    if (triage->save_failed)
        triaging->status = STATUS_TROUBLE;
}

static void triage_file(struct triaging *triaging, const char *path)
{
    struct cli *cli = triaging->cli;
    struct payload payload;
    triaging->name = cli_source_name(path);
    triaging->busy = triage_load(&payload, path, triaging->block, &cli->error) &&
                     triage_start(cli->engine, &payload, &triaging->options, on_done, &cli->error);
    payload_free(&payload);
    if (!triaging->busy)
        show_failure(triaging, &cli->error);
    while (triaging->busy)
        engine_dispatch(cli->engine, -1);
}

static void start_table(struct triaging *triaging)
{
    const struct strlist *files = &triaging->cli->arguments;
    size_t width = strlen("file");
    for (size_t i = 0; i < files->count; i++) {
        const char *name = cli_source_name(files->items[i]);
        size_t len = utf8_length(name, strlen(name));
        width = len > width && len <= WIDTH_LIMIT ? len : width;
    }
    triaging->width = (int)width;
    struct buf text = {0};
    text_triage_heading(&text, triaging->cli->style, triaging->width);
    cli_print(&text);
}

/* Leaves `folder` NULL without --save. */
static bool find_save_folder(struct cli *cli, char **folder)
{
    if (!cli_flag(cli, "save"))
        return true;
    const char *given = cli_flag(cli, "corpus");
    char *shipped = given ? NULL : install_data_path("payloads", &cli->error);
    *folder = given ? xstrdup(given) : shipped ? xasprintf("%s/reported", shipped) : NULL;
    free(shipped);
    return *folder;
}

static int run(struct cli *cli)
{
    long block = 0;
    char *folder = NULL;
    struct triaging triaging = {cli, .progress = progress_begin("minimizing")};
    bool ok = cli_flag_integer(cli, "block", 1, BLOCK_NUMBER_LIMIT, &block) && cli_policy(cli) &&
              find_save_folder(cli, &folder) && cli_known_cases(cli, folder, &triaging.corpus) &&
              cli_engine(cli);
    triaging.block = (size_t)block;
    triaging.options = (struct triage_options){
        cli->profile_name, cli->timeout, &triaging.corpus, folder, on_progress, &triaging};
    if (ok && cli->arguments.count > 1 && !cli->json)
        start_table(&triaging);
    for (size_t i = 0; ok && i < cli->arguments.count && cli_flush(); i++)
        triage_file(&triaging, cli->arguments.items[i]);
    corpus_free(&triaging.corpus);
    free(folder);
    return ok ? triaging.status : cli_fail(cli);
}

static const struct flag flags[] = {
    {"block", "N", "take this block of code, where a report has several"},
    {"corpus", "DIR", "cases to compare with and add to (the shipped ones)"},
    {"save", NULL, "add each new finding to the corpus"},
    {0},
};

const struct command cmd_triage = {
    .name = "triage",
    .arguments = "FILE...",
    .summary = "import, peel, minimize and look for a duplicate, in one step",
    .details = "Each FILE is a report, as for import, or a .py file. It is peeled under both\n"
               "hardened and reference. One file is shown in full, several as a table; with\n"
               "--json, one line each. Exit status: 0, or 2 if a file could not be read or\n"
               "saved, which does not stop the rest.\n",
    .least_arguments = 1,
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_PROFILE | FLAG_TIMEOUT | FLAGS_HOST | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
