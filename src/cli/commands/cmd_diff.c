#include "cli/corpus_flags.h"
#include "cli/policy_name.h"
#include "cli/progress.h"
#include "policy/defence.h"
#include "policy/target/target_load.h"
#include "render/corpus/corpus_json.h"
#include "render/corpus/corpus_text.h"

/* A target stands where a rule set would. */
static struct policy *load_side(struct cli *cli, const char *name, enum policy_kind *kind)
{
    if (!names_a_target(name))
        return policy_name_load(cli, name, kind);
    *kind = POLICY_RULES;
    return policy_with_flag(
        policy_load_target_in(cli->profile_name, name, cli->python_name, &cli->error),
        cli->flag_path, &cli->error);
}

static bool load_sides(struct cli *cli, struct diff_options *options)
{
    char **names = cli->arguments.items;
    enum policy_kind kinds[2];
    options->before = cli->other_policy = load_side(cli, names[0], &kinds[0]);
    options->after = cli->policy = options->before ? load_side(cli, names[1], &kinds[1]) : NULL;
    if (!options->after)
        return false;
    if (cli_flag(cli, "target") && kinds[0] != POLICY_PROFILE)
        return FAIL(&cli->error,
                    "--target goes with two profiles: otherwise name it as BEFORE or AFTER");
    if (cli->python_name && !policy_python(options->before) && !policy_python(options->after))
        return FAIL(&cli->error, CLI_PYTHON_WITHOUT_TARGET);
    if (!defence_of(options->before)->has_flag && !cli_check_flag_file(cli, options->after))
        return false;
    options->force_profile = kinds[0] == POLICY_PROFILE || cli->profile_name;
    return kinds[0] == kinds[1] ||
           FAIL(&cli->error, "%s is a %s and %s is a %s: name two of a kind", names[0],
                policy_nouns[kinds[0] ? defence_of(options->before)->named_as : kinds[0]], names[1],
                policy_nouns[kinds[1] ? defence_of(options->after)->named_as : kinds[1]]);
}

static int conclude(struct cli *cli, const struct diff *diff, const struct diff_options *options)
{
    char **names = cli->arguments.items;
    if (cli->json)
        cli_print_json(diff_to_json(diff, options, names[0], names[1]));
    else
        text_diff(cli_output(), cli->style, diff, names[0], names[1]);
    bool strict = cli_flag(cli, "strict");
    if (strict && diff->change_count && DIFF_IS_REGRESSION(diff->changes[0].kind))
        return 1;
    bool must_be_sure = strict || diff->attacks + diff->ordinary == 0;
    return must_be_sure && !diff_is_conclusive(diff, &cli->error) ? cli_fail(cli) : 0;
}

static int run(struct cli *cli)
{
    struct diff_options options = {.settings = cli->settings};
    struct corpus corpus = {0};
    struct diff diff = {0};
    bool ok = load_sides(cli, &options) && cli_corpus(cli, 2, &corpus) && cli_engine(cli) &&
              cli_wait(cli, "diff", diff_start(cli->engine, &corpus, &options, &diff), NULL);
    int status = ok ? conclude(cli, &diff, &options) : cli_fail(cli);
    diff_free(&diff);
    corpus_free(&corpus);
    return status;
}

static const struct flag flags[] = {
    CORPUS_FLAGS,
    {"strict", NULL, "exit 1 on a regression, and 2 if it cannot tell"},
    {0},
};

const struct command cmd_diff = {
    .name = "diff",
    .arguments = "BEFORE AFTER [PATH...]",
    .summary = "show what a change of profile, rule set or target does to a corpus",
    .details = "BEFORE and AFTER are two profiles, or each a rule set or a target: a shipped\n"
               "name or a file. A PATH is a case or a folder of them; by default, the shipped\n"
               "corpus.\n",
    .least_arguments = 2,
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_TARGET | FLAGS_POLICY | FLAGS_HOST | FLAG_TIMEOUT | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
