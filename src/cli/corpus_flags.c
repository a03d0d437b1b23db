#include "cli/corpus_flags.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "base/text.h"

#define SHARD_LIMIT 100000

static bool read_shard(struct cli *cli, struct corpus_filter *filter)
{
    const char *text = cli_flag(cli, "shard");
    if (!text)
        return true;
    char *end;
    long shard = strtol(text, &end, 10);
    long count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > count || count > SHARD_LIMIT)
        return FAIL(&cli->error, "--shard must be I/N with I from 1 to N, such as 2/4, not \"%s\"",
                    text);
    filter->shard = (unsigned)shard;
    filter->shard_count = (unsigned)count;
    return true;
}

static bool read_classes(struct cli *cli, struct corpus_filter *filter)
{
    struct strlist names = {0};
    cli_flag_list(cli, "class", &names);
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        int class = 0;
        ok = cli_choose(cli, "class", names.items[i], class_names, CLASS_COUNT, &class);
        filter->classes |= 1U << class;
    }
    strlist_free(&names);
    return ok;
}

/* What the user chose is left out; what the host lacks is still skipped, and counted. */
static void read_applicable(const struct cli *cli, struct corpus_filter *filter)
{
    const char *cap = getenv("GAUNTLET_LANDLOCK_ABI");
    if (!cli_flag(cli, "applicable"))
        return;
    filter->python = policy_python_version(cli->policy);
    filter->landlock_abi = cli->engine_options.landlock_abi;
    if (!filter->landlock_abi && cap)
        filter->landlock_abi = (int)strtol(cap, NULL, 10);
}

/* Beside a pattern that matches, a slip would leave cases out in silence. */
static bool check_patterns(struct cli *cli, const struct corpus *corpus,
                           const struct strlist *patterns)
{
    for (size_t i = 0; i < patterns->count; i++) {
        bool found = false;
        for (size_t j = 0; j < corpus->count && !found; j++)
            found = corpus_id_matches(patterns->items[i], corpus->cases[j].id);
        if (!found)
            return FAIL(&cli->error,
                        "no cases found for --match %s: it matches none of the %zu ids, such as %s",
                        patterns->items[i], corpus->count, corpus->cases[0].id);
    }
    return true;
}

/* An audit counts the attacks that it cannot try. No shipped case in Python says what to expect of
 * a target for text, so a replay takes those only with a baseline. */
static bool suit_language(struct cli *cli, struct corpus *corpus, const struct policy *policy)
{
    bool goes_by_headers = cli->command == &cmd_replay && !cli_flag(cli, "baseline");
    enum case_fit worst = cli->command == &cmd_audit ? FIT_UNTRIED
                          : goes_by_headers          ? FIT_AS_IT_IS
                                                     : FIT_WRAPPED;
    char *why = language_misfit(corpus->cases, policy);
    error_set(&cli->error, "no cases found for %s: %s, for one, %s", policy->rules.origin.label,
              corpus->cases->id, why);
    free(why);
    corpus_suit_language(corpus, policy, worst);
    return corpus->count;
}

bool cli_corpus(struct cli *cli, size_t first_path, struct corpus *corpus)
{
    struct corpus_filter filter = {0};
    struct strlist paths = {0};
    for (size_t i = first_path; i < cli->arguments.count; i++)
        strlist_add(&paths, cli->arguments.items[i]);
    cli_flag_list(cli, "match", &filter.patterns);
    cli_flag_list(cli, "tag", &filter.tags);
    read_applicable(cli, &filter);
    *corpus = (struct corpus){0};
    bool ok = read_shard(cli, &filter) && read_classes(cli, &filter) &&
              corpus_list(corpus, &paths, &cli->error) &&
              check_patterns(cli, corpus, &filter.patterns) &&
              corpus_read(corpus, SIZE_MAX, &cli->error);
    if (ok)
        corpus_suit_python(corpus, policy_python_version(cli->policy));
    if (ok && cli->other_policy)
        corpus_suit_python(corpus, policy_python_version(cli->other_policy));
    size_t loaded = corpus->count;
    if (ok)
        corpus_filter(corpus, &filter);
    strlist_free(&filter.patterns);
    strlist_free(&filter.tags);
    strlist_free(&paths);
    return ok &&
           (corpus->count ||
            FAIL(&cli->error, "no cases found: the filters leave none of %zu", loaded)) &&
           suit_language(cli, corpus, cli->policy) &&
           (!cli->other_policy || suit_language(cli, corpus, cli->other_policy));
}

bool cli_corpus_policy(struct cli *cli)
{
    cli->policy =
        cli_load_policy(cli, cli->profile_name ? cli->profile_name : POLICY_DEFAULT_PROFILE);
    return cli->policy;
}

bool cli_replay_options(struct cli *cli, struct replay_options *options)
{
    *options = (struct replay_options){.settings = cli->settings};
    cli_corpus_policy(cli);
    options->profile = cli->profile_name ? cli->policy : NULL;
    if (policy_is_shipped(POLICY_RULES, cli->rules_name))
        options->only = cli->rules_name;
    else if (cli->defence_name)
        options->rules = cli->policy;
    return cli->policy;
}

bool cli_baseline(struct cli *cli, const struct corpus *corpus, struct baseline *baseline,
                  struct replay_options *options)
{
    const char *path = cli_flag(cli, "baseline");
    if (!path)
        return true;
    if (!baseline_load(baseline, path, options->fill, &cli->error))
        return false;
    baseline_place(baseline, corpus->root);
    options->baseline = baseline;
    return true;
}

/* Past any declaration and comments, its first element must be a suite. */
static bool starts_with_suite(const char *text)
{
    for (text += utf8_mark_length(text, strlen(text)); *(text += strspn(text, " \t\r\n"));) {
        const char *end = text_starts_with(text, "<?")     ? strstr(text, "?>")
                          : text_starts_with(text, "<!--") ? strstr(text, "-->")
                                                           : NULL;
        if (!end)
            return text_starts_with(text, "<testsuite");
        text = strchr(end, '>') + 1;
    }
    return false;
}

/* A shell's pattern, or a forgotten value, easily makes a case the file to write. */
bool cli_check_junit(struct cli *cli)
{
    const char *path = cli_flag(cli, "junit");
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char start[4 * KIB] = "";
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? -1 : fd_read(fd, start, sizeof start - 1);
    bool ok =
        got >= 0 ||
        FAIL_ERRNO(&cli->error, "--junit: cannot read %s, to see whether it may be replaced", path);
    fd_close(&fd);

    bool is_blank = status.st_size == (off_t)strspn(start, " \t\r\n");
    return ok && (starts_with_suite(start) || is_blank ||
                  FAIL(&cli->error,
                       "--junit: %s is not a JUnit report, so it is not replaced: name another "
                       "file, or remove that one",
                       path));
}

/* It may be a stream, so it is written in place. */
bool cli_write_junit(struct cli *cli, struct buf *xml)
{
    const char *path = cli_flag(cli, "junit");
    bool ok = !path || save_make_folders(path, ACCESSPERMS, &cli->error);
    if (path && ok) {
        int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY, 0666);
        ok = (fd >= 0 && fd_write_all(fd, xml->data, xml->len)) ||
             FAIL_ERRNO(&cli->error, "cannot write %s", path);
        fd_close(&fd);
    }
    buf_free(xml);
    return ok;
}
