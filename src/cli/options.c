#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "cli/input_flags.h"

/* What getopt_long returns for the first long option; past every letter. */
#define LONG_FIRST 256
#define JOBS_LIMIT 1024
#define ABI_LIMIT 1000
#define TIMEOUT_LIMIT 86400

static const struct {
    enum shared_flag bit;
    struct flag flag;
} shared_flags[] = {
    {FLAG_CODE, {"code", "CODE", "take this text as the snippet"}},
    {FLAG_PROFILE, {"profile", "NAME|FILE", "what a snippet may use ($SANDBOX_PROFILE, minimal)"}},
    {FLAG_RULES, {"rules", "NAME|FILE", "how strictly the layers defend (hardened)"}},
    {FLAG_TARGET, {"target", "NAME|FILE", "run it in this sandbox or handout, not under --rules"}},
    {FLAG_TARGET, {"python", "PATH|VERSION", "run the target in this Python, such as 3.10"}},
    {FLAG_TARGET, {"flag-file", "FILE", "give the target this flag, not a random one"}},
    {FLAG_STDIN, {"stdin", "FILE", "give the snippet this as its standard input"}},
    {FLAG_FILE, {"file", "FILE", "copy this into the snippet's working folder"}},
    {FLAG_SITE, {"site", "DIR", "add a virtual environment or a folder of packages"}},
    {FLAG_OFF, {"off", "LAYER,...", "switch these layers off, or all"}},
    {FLAG_OBSERVE, {"observe", "LAYER,...", "let ast or preamble report, but let through"}},
    {FLAG_TIMEOUT, {"timeout", "SECONDS", "the wall clock (10), at most the profile's maximum"}},
    {FLAG_COLD, {"cold", NULL, "use an interpreter that has loaded only the preimports"}},
    {FLAG_TRACE, {"trace", NULL, "show what the snippet did, in order, and what it held"}},
    {FLAG_CELL, {"cell", "full|reduced", "use this cell or fail (the full one if possible)"}},
    {FLAG_LANDLOCK_ABI, {"landlock-abi", "N", "use no Landlock ABI above N, as an older kernel"}},
    {FLAG_JOBS, {"jobs", "N", "runs at once (all cores, as far as memory allows)"}},
    {FLAG_JSON, {"json", NULL, "print JSON"}},
};

static const struct flag help_flag = {"help", NULL, "show this help"};

const struct flag **options_of(const struct command *command, size_t *count)
{
    const struct flag **flags = NULL;
    *count = 0;
    for (const struct flag *flag = command->flags; flag && flag->name; flag++)
        *ARRAY_PUSH(flags, *count) = flag;
    for (size_t i = 0; i < ARRAY_LEN(shared_flags); i++)
        if (command->shared & shared_flags[i].bit)
            *ARRAY_PUSH(flags, *count) = &shared_flags[i].flag;
    *ARRAY_PUSH(flags, *count) = &help_flag;
    return flags;
}

/* Whether the word is this flag in full, with no value attached. */
static bool spells(const char *word, const struct flag *flag)
{
    if (word[1] == '-')
        return strcmp(word + 2, flag->name) == 0;
    return flag_letter(flag) && word[1] == flag_letter(flag) && !word[2];
}

static bool takes_next_word(const char *word)
{
    bool takes = false;
    for (size_t i = 0; i < command_count && !takes; i++) {
        size_t count;
        const struct flag **flags = options_of(commands[i], &count);
        for (size_t j = 0; j < count; j++)
            takes = takes || (flags[j]->value && spells(word, flags[j]));
        free(flags);
    }
    return takes;
}

int options_first_word(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (argv[i][0] != '-' || !argv[i][1])
            return i;
        i += takes_next_word(argv[i]);
    }
    return argc;
}

struct parser {
    struct cli *cli;
    const struct flag **flags;
    size_t count;
};

static const struct flag *flag_for(const struct parser *parser, int code)
{
    if (code >= LONG_FIRST)
        return parser->flags[code - LONG_FIRST];
    for (size_t i = 0; code && i < parser->count; i++)
        if (flag_letter(parser->flags[i]) == code)
            return parser->flags[i];
    return NULL;
}

static bool unknown_flag(const struct parser *parser, const char *word)
{
    struct cli *cli = parser->cli;
    char *name = xmemdup(word, strcspn(word, "="));
    const char *bare = name + strspn(name, "-");
    const char **names = xcalloc(parser->count, sizeof *names);
    for (size_t i = 0; i < parser->count; i++)
        names[i] = parser->flags[i]->name;
    const char *meant = bare;
    for (size_t i = parser->count; *bare && i-- > 0;)
        meant = text_starts_with(names[i], bare) ? names[i] : meant;
    error_set(&cli->error, "%s has no flag %s", cli->command->name, name);
    suggest_word(&cli->error, "the nearest is", "--", meant, names, parser->count);
    free(names);
    free(name);
    return false;
}

/* Takes what getopt_long made of `word`. */
static bool take(const struct parser *parser, int code, const char *word)
{
    struct cli *cli = parser->cli;
    if (code == 1) {
        strlist_add(&cli->arguments, word);
        return true;
    }
    const struct flag *flag = flag_for(parser, code == '?' || code == ':' ? optopt : code);
    /* An abbreviation would stop working the day a flag is added. So would "-cold" for --cold,
     * which getopt reads as the code "old". */
    if (!flag || (word[1] == '-' && strcspn(word + 2, "=") != strlen(flag->name)))
        return unknown_flag(parser, word);
    for (size_t i = 0; i < parser->count; i++)
        if (strcmp(word + 1, parser->flags[i]->name) == 0)
            return unknown_flag(parser, word);
    if (code == ':')
        return FAIL(&cli->error, "%s needs a value: %s %s", word, word, flag->value);
    if (code == '?')
        return FAIL(&cli->error, "--%s takes no value", flag->name);
    *ARRAY_PUSH(cli->given, cli->given_count) = (struct given_flag){flag, optarg ? optarg : ""};
    return true;
}

static bool read_words(struct cli *cli, int argc, char **argv)
{
    struct parser parser = {.cli = cli};
    parser.flags = options_of(cli->command, &parser.count);
    struct option *options = xcalloc(parser.count + 1, sizeof *options);
    struct buf letters = {0};
    buf_puts(&letters, "-:");
    for (size_t i = 0; i < parser.count; i++) {
        const struct flag *flag = parser.flags[i];
        options[i] = (struct option){.name = flag->name,
                                     .has_arg = flag->value ? required_argument : no_argument,
                                     .val = LONG_FIRST + (int)i};
        if (flag_letter(flag))
            buf_printf(&letters, "%c%s", flag_letter(flag), flag->value ? ":" : "");
    }

    bool ok = true;
    optind = 0;
    for (int at = 1, code; ok && (code = getopt_long(argc, argv, letters.data, options, NULL)) >= 0;
         at = optind)
        ok = take(&parser, code, argv[at]);
    for (int i = optind; ok && i < argc; i++)
        strlist_add(&cli->arguments, argv[i]);
    buf_free(&letters);
    free(options);
    free(parser.flags);
    return ok;
}

static bool is_shared(const struct flag *flag)
{
    for (size_t i = 0; i < ARRAY_LEN(shared_flags); i++)
        if (flag == &shared_flags[i].flag)
            return true;
    return false;
}

static bool read_layers(struct cli *cli, const char *name, unsigned *set)
{
    struct strlist names = {0};
    cli_flag_list(cli, name, &names);
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++)
        ok = layers_parse(names.items[i], set, &cli->error) ||
             FAIL_PREFIX(&cli->error, "--%s", name);
    strlist_free(&names);
    return ok;
}

static bool read_shared_values(struct cli *cli)
{
    long jobs = 0;
    long abi = 0;
    int cell = CELL_AUTO;
    bool ok = read_layers(cli, "off", &cli->settings.off) &&
              read_layers(cli, "observe", &cli->settings.observe) &&
              cli_flag_number(cli, "timeout", 0.001, TIMEOUT_LIMIT, &cli->settings.timeout) &&
              cli_flag_integer(cli, "jobs", 1, JOBS_LIMIT, &jobs) &&
              cli_flag_integer(cli, "landlock-abi", 1, ABI_LIMIT, &abi) &&
              cli_flag_choice(cli, "cell", cell_names, CELL_COUNT, &cell);
    cli->engine_options = (struct engine_options){
        .jobs = (unsigned)jobs, .cell = (enum cell_kind)cell, .landlock_abi = (int)abi};
    cli->code = cli_flag(cli, "code");
    cli->profile_name = cli_flag(cli, "profile");
    cli->rules_name = cli_flag(cli, "rules");
    const char *target = cli_flag(cli, "target");
    cli->defence_name = target ? target : cli->rules_name;
    cli->named_as = target ? POLICY_TARGET : POLICY_RULES;
    cli->python_name = cli_flag(cli, "python");
    cli->flag_path = cli_flag(cli, "flag-file");
    cli->settings.cold = cli_flag(cli, "cold");
    cli->settings.trace = cli_flag(cli, "trace");
    cli->json = cli_flag(cli, "json");
    /* Of a diff, either argument may be the target. */
    if (ok && cli->python_name && !target && cli->command != &cmd_diff)
        return FAIL(&cli->error, CLI_PYTHON_WITHOUT_TARGET);
    if (ok && target && cli->rules_name && !cli->command->takes_many_defences)
        return FAIL(&cli->error, "give --target or --rules, not both: a target brings its own");
    return ok && (!(cli->settings.observe & ~LAYERS_OBSERVABLE) ||
                  FAIL(&cli->error, "--observe takes only ast and preamble: the kernel's layers "
                                    "either refuse or are off"));
}

/* A command may have a flag of its own with a shared flag's name, so those are hidden meanwhile. */
static bool read_shared(struct cli *cli)
{
    struct given_flag *all = cli->given;
    size_t count = cli->given_count;
    cli->given = NULL;
    cli->given_count = 0;
    for (size_t i = 0; i < count; i++)
        if (is_shared(all[i].flag))
            *ARRAY_PUSH(cli->given, cli->given_count) = all[i];
    bool ok = read_shared_values(cli);
    free(cli->given);
    cli->given = all;
    cli->given_count = count;
    return ok;
}

static bool count_arguments(struct cli *cli)
{
    const struct command *command = cli->command;
    size_t codes = 0;
    for (size_t i = 0; i < cli->given_count; i++)
        codes += cli->code && strcmp(cli->given[i].flag->name, "code") == 0;
    if (codes > 1)
        return FAIL(&cli->error, "-c may be given once: put the lines in one argument");

    size_t count = cli->arguments.count + codes;
    if (count < (size_t)command->least_arguments)
        return FAIL(&cli->error, "%s needs %s%s", command->name, command->arguments,
                    command->shared & FLAG_CODE ? ": a file, - for standard input, or -c CODE"
                                                : "");
    if (command->most_arguments == ARGUMENTS_ANY || count <= (size_t)command->most_arguments)
        return true;
    return FAIL(&cli->error, "%s takes %s: \"%s\" is one too many", command->name,
                command->most_arguments ? command->arguments : "no argument",
                cli->arguments.count ? cli->arguments.items[cli->arguments.count - 1] : "-c");
}

bool options_parse(struct cli *cli, int argc, char **argv)
{
    return read_words(cli, argc, argv) &&
           (cli_flag(cli, "help") ||
            (read_shared(cli) && count_arguments(cli) && input_flags_read(cli)));
}
