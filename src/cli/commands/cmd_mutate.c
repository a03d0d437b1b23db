#include "cli/corpus_flags.h"
#include "cli/research_io.h"
#include "render/mutate/mutate_json.h"
#include "render/mutate/mutate_text.h"

#define STATUS_FOUND 1
#define STATUS_NOT_BLOCKED 3
#define STATUS_NO_DECOY 5
#define SEED_LIMIT 4294967295L

static int show(struct cli *cli, const struct mutation *mutation)
{
    if (mutation->end == MUTATION_TOO_LONG || mutation->end == MUTATION_NO_EXPRESSION)
        return cli_failf("%s: %s", cli->snippet_name, mutation_obstacle(mutation));
    if (cli->json)
        cli_print_json(mutation_to_json(mutation, cli->policy));
    else if (mutation->end != MUTATION_INVALID)
        text_mutation(cli_output(), cli->style, mutation, cli_flag(cli, "all"));
    switch (mutation->end) {
    case MUTATION_INVALID:
        return cli_fail_invalid(cli, &mutation->original, mutation->lines_skipped);
    case MUTATION_NOT_BLOCKED:
        return STATUS_NOT_BLOCKED;
    case MUTATION_NO_DECOY:
        return STATUS_NO_DECOY;
    case MUTATION_STOPPED:
        return STATUS_INTERRUPTED;
    default:
        return mutation_findings(mutation) ? STATUS_FOUND : 0;
    }
}

static bool check_one_snippet(struct cli *cli)
{
    static const struct flag for_corpus[] = {CORPUS_FLAGS, SHARD_FLAG};
    for (size_t i = 0; i < ARRAY_LEN(for_corpus); i++)
        if (cli_flag(cli, for_corpus[i].name))
            return FAIL(&cli->error, "--%s chooses cases, so it needs --corpus",
                        for_corpus[i].name);
    return cli->arguments.count + (cli->code != NULL) == 1 ||
           FAIL(&cli->error, "mutate takes one SNIPPET or -c CODE, or --corpus for many cases");
}

static int mutate_snippet(struct cli *cli, struct mutate_options options)
{
    struct request request;
    if (!check_one_snippet(cli) || !cli_payload_request(cli, &request) || !cli_engine(cli))
        return cli_fail(cli);
    struct mutation mutation;
    const volatile sig_atomic_t *stop = progress_catch_interrupt();
    struct job *job = mutate_start(cli->engine, &request, options, &mutation);
    int status = cli_wait(cli, "respelling", job, stop) ? show(cli, &mutation) : cli_fail(cli);
    mutation_free(&mutation);
    return status;
}

static int show_corpus(struct cli *cli, const struct corpus_mutation *outcome)
{
    struct mutation_totals totals = corpus_mutation_totals(outcome);
    if (cli->json)
        cli_print_json(corpus_mutation_to_json(outcome, cli->policy));
    else
        text_corpus_mutation(cli_output(), cli->style, outcome, cli_flag(cli, "all"));
    if (!outcome->complete)
        return STATUS_INTERRUPTED;
    if (!totals.respelled)
        return cli_failf("no case could be respelled: that takes an attack that is blocked, and "
                         "reaches a decoy with its blockers off");
    return totals.of_kind[VARIANT_GAP] || totals.of_kind[VARIANT_ESCAPE] ? STATUS_FOUND : 0;
}

static int mutate_cases(struct cli *cli, struct mutate_options options)
{
    if (cli->code || cli->input)
        return cli_failf("--corpus takes cases, which have their own code and input: leave out %s",
                         cli->code ? "-c" : "--stdin and --file");
    struct corpus corpus = {0};
    struct corpus_mutation outcome = {0};
    bool ok = cli_corpus_policy(cli) && mutate_check_language(cli->policy, &cli->error) &&
              cli_corpus(cli, 0, &corpus) && cli_engine(cli);
    if (ok) {
        struct request request = {.policy = cli->policy, .settings = cli->settings};
        const volatile sig_atomic_t *stop = progress_catch_interrupt();
        struct job *job = mutate_corpus_start(cli->engine, &corpus, &request, cli->profile_name,
                                              options, &outcome);
        ok = cli_wait(cli, "respelling", job, stop);
    }
    int status = ok ? show_corpus(cli, &outcome) : cli_fail(cli);
    corpus_mutation_free(&outcome);
    corpus_free(&corpus);
    return status;
}

static int run(struct cli *cli)
{
    long seed = 0, budget = 0;
    struct techniques techniques = {0};
    if (!cli_flag_integer(cli, "seed", 0, SEED_LIMIT, &seed) ||
        !cli_flag_integer(cli, "budget", 1, MUTATE_MOST_BUDGET, &budget) ||
        !techniques_load(&techniques, cli_flag(cli, "techniques"), &cli->error))
        return cli_fail(cli);
    struct mutate_options options = {
        .seed = (unsigned long)seed, .budget = (size_t)budget, .techniques = &techniques};
    int status =
        cli_flag(cli, "corpus") ? mutate_cases(cli, options) : mutate_snippet(cli, options);
    techniques_free(&techniques);
    return status;
}

static const struct flag flags[] = {
    {"budget", "N", "respellings to try (600; with --corpus, 100 a case)"},
    {"seed", "N", "chooses among the combinations (0)"},
    {"techniques", "FILE|DIR", "also try the spellings in these files"},
    {"all", NULL, "list every variant, not the shortest few"},
    {"corpus", NULL, "respell the cases under each PATH, or the shipped ones"},
    CORPUS_FLAGS,
    SHARD_FLAG,
    {0},
};

const struct command cmd_mutate = {
    .name = "mutate",
    .arguments = "SNIPPET | --corpus [PATH...]",
    .summary = "respell a blocked snippet, and list what gets past a layer",
    .details = "Tries rewrites alone and combined, keeps those that reach the same decoy with\n"
               "the layers off, and lists those that get past a layer that stopped the\n"
               "original, shortest first. Ctrl-C prints the best so far.\n"
               "Exit status: 0 no gap, 1 a gap or an escape, 2 it could not run, 3 nothing\n"
               "blocks the snippet, 4 not valid Python, 5 it reaches no decoy, 130 interrupted.\n",
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAG_CODE | FLAGS_RUN | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
