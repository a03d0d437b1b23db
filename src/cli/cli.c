#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "engine/site.h"
#include "model/program_input.h"
#include "policy/defence.h"
#include "research/corpus/header_settings.h"

/* The errno of the first write to stdout that failed. */
static int stdout_failure;
static struct buf output;

const char *cli_flag(const struct cli *cli, const char *name)
{
    for (size_t i = cli->given_count; i-- > 0;)
        if (strcmp(cli->given[i].flag->name, name) == 0)
            return cli->given[i].value;
    return NULL;
}

void cli_flag_list(const struct cli *cli, const char *name, struct strlist *values)
{
    for (size_t i = 0; i < cli->given_count; i++) {
        if (strcmp(cli->given[i].flag->name, name) != 0)
            continue;
        for (const char *rest = cli->given[i].value; *(rest += strspn(rest, ", "));) {
            size_t len = strcspn(rest, ",");
            strlist_take(values, xmemdup(rest, len));
            rest += len;
        }
    }
}

bool cli_flag_integer(struct cli *cli, const char *name, long least, long most, long *value)
{
    const char *text = cli_flag(cli, name);
    if (!text)
        return true;
    char *end;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (end == text || *end || errno || number < least || number > most)
        return FAIL(&cli->error, "--%s must be a whole number from %ld to %ld, not \"%s\"", name,
                    least, most, text);
    *value = number;
    return true;
}

bool cli_flag_number(struct cli *cli, const char *name, double least, double most, double *value)
{
    const char *text = cli_flag(cli, name);
    if (!text)
        return true;
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= least && number <= most))
        return FAIL(&cli->error, "--%s must be a number from %g to %g, not \"%s\"", name, least,
                    most, text);
    *value = number;
    return true;
}

bool cli_flag_choice(struct cli *cli, const char *name, const char *const *names, size_t count,
                     int *index)
{
    const char *text = cli_flag(cli, name);
    return !text || cli_choose(cli, name, text, names, count, index);
}

bool cli_choose(struct cli *cli, const char *flag, const char *word, const char *const *names,
                size_t count, int *index)
{
    int found = text_index(word, names, count);
    if (found >= 0) {
        *index = found;
        return true;
    }
    struct buf list = {0};
    text_join(&list, names, count, ~0U, ", ");
    error_set(&cli->error, "--%s must be one of %s, not \"%s\"", flag, buf_text(&list), word);
    buf_free(&list);
    return false;
}

bool cli_check_flag_file(struct cli *cli, const struct policy *policy)
{
    return !cli->flag_path || defence_of(policy)->has_flag ||
           FAIL(&cli->error,
                "--flag-file needs a script, a command or a handout as the target, and %s is %s, "
                "which has only the cell's decoys",
                policy->rules.origin.label, defence_of(policy)->description);
}

struct policy *cli_give_flag(struct cli *cli, struct policy *policy)
{
    if (!policy || cli_check_flag_file(cli, policy))
        return policy_with_flag(policy, cli->flag_path, &cli->error);
    policy_release(policy);
    return NULL;
}

struct policy *cli_load_policy(struct cli *cli, const char *profile)
{
    return cli_give_flag(cli, defence_load(cli->named_as, profile, cli->defence_name,
                                           cli->python_name, &cli->error));
}

bool cli_policy(struct cli *cli)
{
    if (!cli->policy)
        cli->policy = cli_load_policy(cli, cli->profile_name);
    return cli->policy;
}

/* Packages are made for one version of Python, so they cannot be checked before the policy. */
static bool read_sites(struct cli *cli)
{
    const struct python *python = policy_python(cli->policy);
    if (!python)
        python = policy_python(cli->other_policy);
    for (size_t i = 0; i < cli->given_count; i++)
        if (strcmp(cli->given[i].flag->name, "site") == 0 &&
            !site_add(&cli->engine_options.sites, cli->given[i].value, python, &cli->error))
            return FAIL_PREFIX(&cli->error, "--site");
    return true;
}

bool cli_engine(struct cli *cli)
{
    if (!cli->engine && read_sites(cli))
        cli->engine = engine_open(&cli->engine_options, &cli->error);
    return cli->engine;
}

const char *cli_source_name(const char *path)
{
    return path ? file_display_name(path) : "<code>";
}

bool cli_snippet(struct cli *cli)
{
    if (cli->snippet.text)
        return true;
    if (!cli->code && cli->arguments.count == 0)
        return FAIL(&cli->error, "name a snippet: a file, - for standard input, or -c CODE");
    const char *path = cli->code ? NULL : cli->arguments.items[0];
    cli->snippet_name = cli_source_name(path);
    bool ok = cli->code
                  ? snippet_from_text(&cli->snippet, cli->code, strlen(cli->code), &cli->error)
                  : snippet_from_file(&cli->snippet, path, &cli->error);
    cli->snippet.input = json_incref(cli->input);
    return ok;
}

bool cli_request_template(struct cli *cli, struct request *request)
{
    bool ok = cli_policy(cli);
    *request = (struct request){.policy = cli->policy, .settings = cli->settings};
    return ok;
}

/* `name` is NULL for the default. */
static void take_header_profile(struct cli *cli, const char *name)
{
    const char *before = cli->header_profile;
    if (name && before ? strcmp(name, before) == 0 : name == before)
        return;
    xreplace(&cli->header_profile, name);
    cli->profile_name = cli->header_profile;
    policy_release(cli->policy);
    cli->policy = NULL;
}

static bool follow_header_profile(struct cli *cli, const char *name, char **profile)
{
    struct strlist remarks = {0};
    bool ok = true;
    if (cli->keeps_profile) {
        header_pass_over_profile(*profile, cli->policy, &remarks);
    } else {
        ok = header_settle_profile(profile, &remarks, &cli->error) ||
             FAIL_PREFIX(&cli->error, "%s", name);
        take_header_profile(cli, ok ? *profile : NULL);
    }
    for (size_t i = 0; i < remarks.count; i++)
        cli_warn("warning: %s: %s", name, remarks.items[i]);
    strlist_free(&remarks);
    return ok;
}

bool cli_request_for(struct cli *cli, const char *name, struct snippet *snippet,
                     struct request *request)
{
    struct header_settings header;
    struct error warning;
    if (!header_settings_read(&header, name, snippet, &warning))
        cli_warn("warning: %s", warning.message);
    bool ok = (cli_flag(cli, "profile") || follow_header_profile(cli, name, &header.profile)) &&
              input_fall_back(&snippet->input, header.input, &cli->error) &&
              cli_request_template(cli, request);
    if (ok) {
        request->snippet = snippet;
        request->settings = settings_merge(request->settings, header.settings);
    }
    header_settings_free(&header);
    return ok;
}

bool cli_request(struct cli *cli, struct request *request)
{
    return cli_snippet(cli) && cli_request_for(cli, cli->snippet_name, &cli->snippet, request);
}

static void PRINTF_LIKE(1, 0) say(const char *format, va_list args)
{
    char *message = xvasprintf(format, args);
    struct buf line = {0};
    buf_puts(&line, "gauntlet: ");
    style_message(&line, message);
    cli_flush();
    style_write(stderr, &line);
    buf_free(&line);
    free(message);
}

void cli_warn(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(format, args);
    va_end(args);
}

int cli_failf(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(format, args);
    va_end(args);
    return STATUS_TROUBLE;
}

int cli_fail(const struct cli *cli)
{
    return cli_failf("%s", cli->error.message);
}

struct buf *cli_output(void)
{
    return &output;
}

void cli_print_exact(const struct buf *bytes)
{
    if (cli_flush() && fwrite(buf_text(bytes), 1, bytes->len, stdout) != bytes->len)
        stdout_failure = errno;
}

bool cli_flush(void)
{
    if (!style_write(stdout, &output) && !stdout_failure)
        stdout_failure = errno;
    buf_free(&output);
    if (ferror(stdout) && !stdout_failure)
        stdout_failure = errno ? errno : EIO;
    errno = stdout_failure;
    return !stdout_failure;
}

bool cli_print_json(json_t *json)
{
    json_add_line(&output, json);
    return cli_flush();
}

void cli_free(struct cli *cli)
{
    engine_close(cli->engine);
    policy_release(cli->policy);
    policy_release(cli->other_policy);
    snippet_free(&cli->snippet);
    strlist_free(&cli->arguments);
    strlist_free(&cli->engine_options.sites);
    json_decref(cli->input);
    free(cli->header_profile);
    free(cli->given);
    *cli = (struct cli){0};
}
