#include <string.h>

#include "base/text.h"
#include "cli/corpus_flags.h"
#include "cli/job_summary.h"
#include "cli/progress.h"
#include "policy/defence.h"
#include "render/corpus/audit_json.h"
#include "render/corpus/audit_text.h"
#include "render/corpus/junit.h"

/* The value is quoted if a shell needs that. */
static void add_flag(struct buf *command, const char *name, const char *value)
{
    if (!value)
        return;
    bool is_plain = *value;
    for (const char *at = value; *at; at++)
        is_plain = is_plain && (text_is_word_byte(*at) || strchr("./:+-", *at));
    buf_printf(command, " --%s %s", name, is_plain ? "" : "'");
    for (const char *at = value; *at; at++)
        buf_add(command, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
    buf_puts(command, is_plain ? "" : "'");
}

/* With the flags that chose the sandbox. */
static void write_hunt_command(struct buf *command, const struct cli *cli)
{
    const struct strlist *sites = &cli->engine_options.sites;
    buf_puts(command, "gauntlet hunt");
    add_flag(command, defence_of(cli->policy)->option, cli->defence_name);
    add_flag(command, "profile", cli->profile_name);
    add_flag(command, "python", cli->python_name);
    add_flag(command, "flag-file", cli->flag_path);
    for (size_t i = 0; i < sites->count; i++)
        add_flag(command, "site", sites->items[i]);
}

static int conclude(struct cli *cli, const struct audit *audit, const char *hunt_command)
{
    struct buf xml = {0};
    if (cli->json)
        cli_print_json(audit_to_json(audit, hunt_command));
    else
        text_audit(cli_output(), cli->style, audit, cli_flag(cli, "all"), hunt_command);
    if (job_summary_is_wanted()) {
        struct buf text = {0};
        text_audit(&text, (struct style){0}, audit, cli_flag(cli, "all"), hunt_command);
        job_summary_add("gauntlet audit", &text);
    }
    junit_audit(&xml, audit);
    if (!cli_write_junit(cli, &xml))
        return cli_fail(cli);
    if (audit->total.of[AUDIT_ESCAPED])
        return 1;
    return audit_is_conclusive(audit, &cli->error) ? 0 : cli_fail(cli);
}

static int run(struct cli *cli)
{
    struct corpus corpus = {0};
    struct audit audit = {0};
    bool ok = cli_corpus_policy(cli) && cli_check_junit(cli) && cli_corpus(cli, 0, &corpus) &&
              cli_engine(cli);
    struct audit_options options = {cli->policy, cli->profile_name, cli->settings};
    ok = ok && cli_wait(cli, "audit", audit_start(cli->engine, &corpus, &options, &audit), NULL);
    struct buf hunt_command = {0};
    if (ok)
        write_hunt_command(&hunt_command, cli);
    int status = ok ? conclude(cli, &audit, buf_text(&hunt_command)) : cli_fail(cli);
    buf_free(&hunt_command);
    audit_free(&audit);
    corpus_free(&corpus);
    return status;
}

static const struct flag flags[] = {
    CORPUS_FLAGS, SHARD_FLAG, {"all", NULL, "list every case that is not in order, not a few"},
    JUNIT_FLAG,   {0},
};

const struct command cmd_audit = {
    .name = "audit",
    .arguments = "[PATH...]",
    .summary = "score a sandbox: what escapes and why, and what it refuses",
    .details = "A PATH is a case or a folder of them; by default, the shipped corpus. Each is\n"
               "peeled under --target or --rules, whatever its header expects.\n"
               "Exit status: 0 no attack escaped, 1 some did, 2 it could not run or tell.\n",
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAGS_RUN | FLAG_TARGET | FLAG_JOBS | FLAG_JSON,
    .flags = flags,
    .run = run,
};
