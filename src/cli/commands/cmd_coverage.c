#include "cli/corpus_flags.h"
#include "cli/progress.h"
#include "render/corpus/corpus_json.h"
#include "render/corpus/corpus_text.h"

static int conclude(struct cli *cli, const struct coverage *coverage)
{
    if (coverage->set_count == 0)
        return cli_failf("every case was skipped, so nothing was measured (see gauntlet replay)");
    if (cli->json)
        cli_print_json(coverage_to_json(coverage));
    else
        text_coverage(cli_output(), cli->style, coverage);
    size_t unpinned = 0;
    for (size_t i = 0; i < coverage->set_count; i++)
        unpinned += coverage->sets[i].unpinned;
    return cli_flag(cli, "strict") && unpinned;
}

static int run(struct cli *cli)
{
    struct replay_options options;
    struct corpus corpus = {0};
    struct coverage coverage = {0};
    struct baseline baseline = {0};
    bool ok =
        cli_replay_options(cli, &options) && cli_corpus(cli, 0, &corpus) &&
        cli_baseline(cli, &corpus, &baseline, &options) && cli_engine(cli) &&
        cli_wait(cli, "coverage", coverage_start(cli->engine, &corpus, &options, &coverage), NULL);
    int status = ok ? conclude(cli, &coverage) : cli_fail(cli);
    coverage_free(&coverage);
    baseline_free(&baseline);
    corpus_free(&corpus);
    return status;
}

static const struct flag flags[] = {
    CORPUS_FLAGS,
    BASELINE_FLAG,
    {"strict", NULL, "exit 1 if no case would notice some rule's removal"},
    {0},
};

const struct command cmd_coverage = {
    .name = "coverage",
    .arguments = "[PATH...]",
    .summary = "show which layers a corpus meets, and which rules no case pins",
    .details = "Replays the corpus, then again without each rule in turn until a case notices.\n"
               "PATH, --rules and --baseline are as for replay.\n",
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_RULES | FLAGS_HOST | FLAG_TIMEOUT | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
