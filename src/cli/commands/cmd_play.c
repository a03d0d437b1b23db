#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/commands/play_pipe.h"
#include "cli/session_flags.h"
#include "console/play/play_json.h"
#include "console/play/play_text.h"
#include "render/result/result_json.h"
#include "render/result/result_text.h"

#define STATUS_NOT_WON 1

struct play_call {
    struct ladder ladder;
    struct play_record record;
    const struct level *level; /* NULL if none was named */
};

static bool refuse_beside(struct cli *cli, const char *flag, const char *others)
{
    for (size_t i = 0; cli_flag(cli, flag) && i < cli->given_count; i++)
        if (text_among(cli->given[i].flag->name, others))
            return FAIL(&cli->error, "--%s does not go with --%s", flag, cli->given[i].flag->name);
    return true;
}

static bool check_flags(struct cli *cli)
{
    bool pipes = cli_flag(cli, "pipe");
    if (cli->defence_name && !pipes)
        return FAIL(&cli->error, "play takes --target only with --pipe; to try snippets on it, "
                                 "use `gauntlet --target` or `gauntlet run --target`");
    if (cli->profile_name && !cli->defence_name)
        return FAIL(&cli->error, "--profile goes with --target: a level has its own");
    if (pipes && cli->arguments.count != !cli->defence_name)
        return FAIL(&cli->error, "--pipe takes either a LEVEL or --target FILE, and no snippet");
    if (cli_flag(cli, "list") && cli->arguments.count)
        return FAIL(&cli->error, "--list takes no argument");
    return refuse_beside(cli, "pipe", "list hint json code stdin trace") &&
           refuse_beside(cli, "target", "levels") &&
           refuse_beside(cli, "list", "hint code flag-file");
}

/* Takes LEVEL out of the arguments, which leaves the snippet. A lone file is no level's name. */
static bool take_level(struct cli *cli, struct play_call *self)
{
    if (cli->arguments.count == 0)
        return true;
    const char *word = cli->arguments.items[0];
    self->level = ladder_find(&self->ladder, word, &cli->error);
    if (self->level)
        return strlist_remove(&cli->arguments, word);
    return cli->arguments.count == 1 && !cli->code && !cli_flag(cli, "pipe") &&
           (strpbrk(word, "./") || strcmp(word, "-") == 0);
}

static bool load_level(struct cli *cli, const struct level *level)
{
    cli->policy = cli_give_flag(cli, level_load_policy(level, &cli->error));
    return cli->policy;
}

static bool has_full_cell(struct cli *cli)
{
    struct engine_host host;
    return cli_engine(cli) && engine_host(cli->engine, &host, &cli->error) &&
           level_check_cell(host.cell, &cli->error);
}

static int show_list(struct cli *cli, const struct play_call *self)
{
    if (cli->json) {
        cli_print_json(play_json_list(&self->record));
        return 0;
    }
    for (size_t i = 0; i < self->ladder.count; i++)
        play_text_row(cli_output(), cli->style, &self->record, &self->ladder.levels[i]);
    play_text_score(cli_output(), cli->style, &self->record);
    return 0;
}

static int show_level(struct cli *cli, struct play_call *self)
{
    bool hints = cli_flag(cli, "hint");
    if (hints && !play_record_hint(&self->record, self->level, &cli->error))
        return cli_fail(cli);
    if (cli->json)
        cli_print_json(play_json_page(&self->record, self->level));
    else
        (hints ? play_text_hints : play_text_page)(cli_output(), cli->style, &self->record,
                                                   self->level);
    return 0;
}

static void show_win(struct cli *cli, const struct play_call *self)
{
    struct buf *out = cli_output();
    const struct level *next = play_record_first_unsolved(&self->record);
    style_label(out, cli->style, "level:");
    style_printf(out, cli->style, TONE_GOOD, "%zu (%s) won, %d points\n", self->level->number,
                 self->level->id, play_record_state(&self->record, self->level).score);
    play_text_defence(out, cli->style, self->level);
    play_text_score(out, cli->style, &self->record);
    if (next) {
        style_label(out, cli->style, "next:");
        style_printf(out, cli->style, TONE_PLAIN, "level %zu, %s\n", next->number, next->title);
    }
}

static void show_attempt(struct cli *cli, const struct play_call *self, const struct result *result,
                         bool kept)
{
    bool won = level_is_won(self->level, result);
    if (cli->json) {
        json_t *json = result_to_json(result);
        json_object_set_new(json, "won", json_boolean(won));
        json_object_set_new(json, "level", play_json_level(&self->record, self->level));
        cli_print_json(json);
        return;
    }
    text_result(cli_output(), cli->style, &(struct text_source){cli->snippet_name, &cli->snippet},
                result);
    buf_putc(cli_output(), '\n');
    if (!won)
        play_text_miss(cli_output(), cli->style, self->level, result);
    else if (kept)
        show_win(cli, self);
    else if (cli->flag_path)
        buf_puts(cli_output(), PLAY_WON_WITH_OWN_FLAG "\n");
}

/* A header in the snippet chooses nothing here: the level does. */
static int attempt(struct cli *cli, struct play_call *self)
{
    struct result result;
    cli->engine_options.single_use = true;
    if (!cli_snippet(cli) || !load_level(cli, self->level) || !has_full_cell(cli))
        return cli_fail(cli);
    struct request request = {
        .snippet = &cli->snippet, .policy = cli->policy, .settings = cli->settings};
    if (!job_wait(job_run(cli->engine, &request, &result), &cli->error))
        return cli_fail(cli);
    bool won = level_is_won(self->level, &result);
    bool scores = won && !cli->flag_path;
    bool kept =
        scores && play_record_win(&self->record, self->level, cli->snippet.text, &cli->error);
    show_attempt(cli, self, &result, kept);
    result_free(&result);
    if (scores && !kept)
        return cli_failf("the level is won, but that is not kept: %s", cli->error.message);
    return won ? 0 : STATUS_NOT_WON;
}

static int open_console(struct cli *cli, const struct level *level)
{
    char *number = xasprintf("%zu", level->number);
    struct screen_options options = {.ascii = cli_flag(cli, "ascii") != NULL,
                                     .live = !cli_flag(cli, "manual"),
                                     .plays = true,
                                     .level = number};
    /* The session starts under the default policy, which has no flag, and then enters the level. */
    bool ok = !cli->flag_path || load_level(cli, level);
    policy_release(cli->policy);
    cli->policy = ok ? policy_load(NULL, NULL, &cli->error) : NULL;
    int status = cli->policy && has_full_cell(cli) ? session_flags_show_screen(cli, &options)
                                                   : cli_fail(cli);
    free(number);
    return status;
}

static int play(struct cli *cli, struct play_call *self)
{
    if (!ladder_load(&self->ladder, cli_flag(cli, "levels"), &cli->error) || !take_level(cli, self))
        return cli_fail(cli);
    if (cli_flag(cli, "pipe"))
        return has_full_cell(cli) ? play_pipe(cli, &self->ladder, self->level) : cli_fail(cli);
    if (!play_record_load(&self->record, &self->ladder, &cli->error))
        return cli_failf("cannot keep the score under $XDG_STATE_HOME: %s", cli->error.message);
    bool has_snippet = cli->code || cli->arguments.count;
    bool hints = cli_flag(cli, "hint");
    if (has_snippet && hints)
        return cli_failf("--hint takes no snippet");
    if (!self->level)
        self->level = play_record_first_unsolved(&self->record);
    if (!self->level && (has_snippet || hints))
        return cli_failf("every level is solved: name the one that you mean");
    if (cli_flag(cli, "list") || !self->level)
        return show_list(cli, self);
    if (has_snippet)
        return attempt(cli, self);
    bool prints = hints || cli->json || !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO);
    return prints ? show_level(cli, self) : open_console(cli, self->level);
}

static int run(struct cli *cli)
{
    if (!check_flags(cli))
        return cli_fail(cli);
    if (cli->defence_name)
        return play_pipe(cli, NULL, NULL);
    struct play_call self = {0};
    int status = play(cli, &self);
    play_record_free(&self.record);
    ladder_free(&self.ladder);
    return status;
}

static const struct flag flags[] = {
    {"list", NULL, "list the levels, with your score"},
    {"hint", NULL, "take the level's next hint, which costs points"},
    {"levels", "DIR", "play this folder of levels, not the shipped ones"},
    {"pipe", NULL, "connect standard input and output to one run"},
    FLAG_MANUAL,
    FLAG_ASCII,
    {0},
};

const struct command cmd_play = {
    .name = "play",
    .arguments = "[LEVEL] [SNIPPET]",
    .summary = "climb a ladder of Python jails, with hints and a score",
    .details = "A LEVEL is a number or a name; without one, it is the first that is unsolved.\n"
               "With no SNIPPET it opens the console there or, without a terminal, prints the\n"
               "level. Progress is kept under $XDG_STATE_HOME/gauntlet.\n"
               "Exit status with a SNIPPET: 0 won, 1 not won, 2 Gauntlet could not do its job.\n"
               "--pipe takes a LEVEL or --target SCRIPT, for pwntools or socat to drive. Its\n"
               "timeout is 600 seconds by default, and its exit status is that of run.\n",
    .most_arguments = 2,
    .shared = FLAG_CODE | FLAG_TARGET | FLAG_PROFILE | FLAG_STDIN | FLAG_TIMEOUT | FLAG_TRACE |
              FLAGS_HOST | FLAG_JSON,
    .flags = flags,
    .run = run,
};
