#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/corpus_flags.h"
#include "cli/job_summary.h"
#include "cli/progress.h"
#include "render/corpus/annotations.h"
#include "render/corpus/corpus_json.h"
#include "render/corpus/corpus_text.h"
#include "render/corpus/junit.h"
#include "research/replay/replay_caveats.h"
#include "research/replay/update.h"
#include "research/replay/update_baseline.h"

#define REPEAT_LIMIT 1000

static void print(struct cli *cli, const struct replay *replay, bool strict)
{
    struct buf text = {0};
    const char *actions = getenv("GITHUB_ACTIONS");
    if (actions && strcmp(actions, "true") == 0)
        annotate_replay(&text, replay, strict, getenv("GITHUB_WORKSPACE"));
    /* The runner reads workflow commands from both streams. */
    fputs(buf_text(&text), cli->json ? stderr : stdout);
    buf_free(&text);
    if (job_summary_is_wanted()) {
        char *heading = xasprintf("gauntlet replay: %zu of %zu passed",
                                  replay->totals[REPLAY_PASSED], replay->count);
        text_replay(&text, (struct style){0}, replay);
        job_summary_add(heading, &text);
        free(heading);
    }
    if (cli->json)
        cli_print_json(replay_to_json(replay));
    else
        text_replay(cli_output(), cli->style, replay);
    cli_flush();
}

static int conclude(struct cli *cli, struct replay *replay)
{
    bool strict = cli_flag(cli, "strict");
    bool ok = !cli_flag(cli, "update") ||
              (assurance_admits_record(&replay->assurance, &cli->error) &&
               (replay->baseline ? update_baseline : update_cases)(replay, &cli->error));
    print(cli, replay, strict);
    struct buf xml = {0};
    if (ok && cli_flag(cli, "junit"))
        junit_replay(&xml, replay, strict);
    if (!ok || !cli_write_junit(cli, &xml))
        return cli_fail(cli);
    bool conclusive = replay_is_conclusive(replay, &cli->error);
    if (replay->totals[REPLAY_SKIPPED] == replay->count)
        return cli_fail(cli);
    if (replay->totals[REPLAY_FAILED])
        return 1;
    bool unproven = replay->totals[REPLAY_PASSED] < replay->count;
    if (strict && unproven)
        cli_warn("--strict: a skipped or partial case counts as a failure");
    if (strict && replay_stale_entries(replay))
        cli_warn("--strict: an entry of the baseline that has no case counts as a failure");
    if (strict && (unproven || replay_stale_entries(replay)))
        return 1;
    return conclusive ? 0 : cli_fail(cli);
}

static int run(struct cli *cli)
{
    if (cli_flag(cli, "update") && (cli->settings.off || cli->settings.observe ||
                                    (cli->profile_name && !cli_flag(cli, "baseline"))))
        return cli_failf("--update records what a case does with every layer on and its own "
                         "profile, so it takes no --off, --observe or --profile (a --baseline "
                         "takes --profile)");
    struct replay_options options;
    struct corpus corpus = {0};
    struct replay replay = {0};
    struct baseline baseline = {0};
    long repeat = 1;
    bool ok = cli_replay_options(cli, &options) && cli_check_junit(cli) &&
              cli_flag_integer(cli, "repeat", 1, REPEAT_LIMIT, &repeat) &&
              cli_corpus(cli, 0, &corpus);
    options.repeat = (unsigned)repeat;
    options.fill = cli_flag(cli, "update");
    ok = ok && cli_baseline(cli, &corpus, &baseline, &options) && cli_engine(cli) &&
         cli_wait(cli, "replay", replay_start(cli->engine, &corpus, &options, &replay), NULL);
    int status = ok ? conclude(cli, &replay) : cli_fail(cli);
    replay_free(&replay);
    baseline_free(&baseline);
    corpus_free(&corpus);
    return status;
}

static const struct flag flags[] = {
    CORPUS_FLAGS,
    SHARD_FLAG,
    {"repeat", "N", "run each case N times; all must hold"},
    {"strict", NULL, "fail if any case is skipped or partial"},
    {"update", NULL, "record results in cases that differ or expect nothing"},
    BASELINE_FLAG,
    JUNIT_FLAG,
    {0},
};

const struct command cmd_replay = {
    .name = "replay",
    .arguments = "[PATH...]",
    .summary = "check that every case of a corpus still does what its header says",
    .details = "A PATH is a case or a folder of them; by default, the shipped corpus. Each is\n"
               "peeled under every rule set that it names. --rules FILE takes the place of the\n"
               "shipped set that it extends; --rules NAME checks that set alone.\n"
               "--update writes a file's or a target's results under its own name. With\n"
               "--baseline, only one is checked, and --update writes that file and no case.\n"
               "Exit status: 0 all hold, 1 some changed, 2 could not run or tested nothing.\n",
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_TARGET | FLAGS_RUN | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
