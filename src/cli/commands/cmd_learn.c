#include <string.h>

#include "cli/progress.h"
#include "render/corpus/learn_output.h"
#include "research/learn/learn_save.h"

/* From `code`, or else from the file. A header gives its input and settings, but no profile. */
static bool read_example(struct cli *cli, const char *path, const char *code,
                         struct learning *learning)
{
    struct snippet snippet;
    struct request request;
    if (code ? !snippet_from_text(&snippet, code, strlen(code), &cli->error)
             : !snippet_from_file(&snippet, path, &cli->error))
        return false;
    snippet.input = json_incref(cli->input);
    bool ok = cli_request_for(cli, cli_source_name(path), &snippet, &request);
    if (ok)
        learning_add_example(learning, cli_source_name(path), &request);
    snippet_free(&snippet);
    return ok;
}

static bool prepare(struct cli *cli, const char *path, struct learnt_folder *folder,
                    struct learning *learning, struct corpus *corpus)
{
    if (!path)
        return FAIL(&cli->error, "learn needs --save DIR, for profile.yaml and rules.yaml");
    if (!cli_policy(cli))
        return false;
    cli->keeps_profile = true;
    learning->base = policy_retain(cli->policy);
    bool ok =
        learnt_claim(folder, path, learning->base,
                     cli_flag(cli, "force") ? NULL : "give --force to overwrite it", &cli->error) &&
        (!cli->code || read_example(cli, NULL, cli->code, learning));
    for (size_t i = 0; ok && i < cli->arguments.count; i++)
        ok = read_example(cli, cli->arguments.items[i], NULL, learning);
    return ok && corpus_load_known(corpus, cli_flag(cli, "corpus"), false, &cli->error);
}

static int run(struct cli *cli)
{
    const char *folder = cli_flag(cli, "save");
    struct learnt_folder claimed = {0};
    struct learning learning = {0};
    struct corpus corpus = {0};
    bool ok = prepare(cli, folder, &claimed, &learning, &corpus) && cli_engine(cli) &&
              cli_wait(cli, "learn", learn_start(cli->engine, &corpus, &learning), NULL) &&
              (learning.refused || learnt_save(&learning, &claimed, &cli->error));
    learnt_release(&claimed);
    if (ok && cli->json)
        cli_print_json(learning_to_json(&learning, folder));
    else if (ok)
        text_learning(cli_output(), cli->style, &learning, folder);
    int status = ok ? learning.refused : cli_fail(cli);
    learning_free(&learning);
    corpus_free(&corpus);
    return status;
}

static const struct flag flags[] = {
    {"save", "DIR", "where to write profile.yaml and rules.yaml"},
    {"force", NULL, "overwrite them if they exist"},
    {"corpus", "DIR", "the cases to find the cost on (the shipped ones)"},
    {0},
};

const struct command cmd_learn = {
    .name = "learn",
    .arguments = "SNIPPET...",
    .summary = "write the profile and the rules that some programs need",
    .details = "Finds the smallest additions to --profile and --rules under which every SNIPPET\n"
               "runs to its end, saves them with the line that needed each, and shows what they\n"
               "cost on the corpus. Exit status: 0 saved; 1 a snippet reaches a decoy, fails by\n"
               "itself or cannot be let through, and nothing was saved.\n",
    .least_arguments = 1,
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_CODE | FLAGS_POLICY | FLAGS_INPUT | FLAGS_HOST | FLAG_TIMEOUT | FLAG_COLD |
              FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
