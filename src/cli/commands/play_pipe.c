#include "cli/commands/play_pipe.h"

#include <unistd.h>

#include "base/text.h"
#include "cli/relay.h"
#include "console/play/play_record.h"
#include "policy/defence.h"
#include "render/result/result_text.h"

#define DEFAULT_TIMEOUT 600

static bool load_script(struct cli *cli, const struct level *level)
{
    cli->policy = level ? cli_give_flag(cli, level_load_policy(level, &cli->error))
                        : cli_load_policy(cli, cli->profile_name);
    if (!cli->policy)
        return false;
    const struct defence *defence = defence_of(cli->policy);
    return defence->reads_stdin ||
           FAIL(&cli->error,
                "--pipe needs a script or a command that reads its standard input, and %s is %s",
                level ? level->id : cli->defence_name, defence->description);
}

static void keep_win(struct buf *line, const struct ladder *ladder, const struct level *level,
                     const char *input)
{
    struct play_record record = {0};
    struct error error;
    buf_printf(line, "; level %zu won", level->number);
    if (play_record_load(&record, ladder, &error) && play_record_win(&record, level, input, &error))
        buf_printf(line, ", %d points", play_record_state(&record, level).score);
    else
        cli_warn("warning: the win is not kept: %s", error.message);
    play_record_free(&record);
}

static void add_verdict(struct buf *line, const struct result *result)
{
    buf_puts(line, "gauntlet: verdict: ");
    text_headline(line, style_for(STDERR_FILENO), result);
    buf_truncate(line, line->len - 1);
    if (result->breach_count)
        buf_puts(line, "; breach: ");
    text_join(line, breach_names, BREACH_COUNT, result_breach_set(result), ", ");
    if (result->uncounted)
        buf_puts(line, "; not counted: ");
    text_join(line, breach_names, BREACH_COUNT, result->uncounted, ", ");
}

int play_pipe(struct cli *cli, const struct ladder *ladder, const struct level *level)
{
    cli->engine_options.single_use = true;
    if (!load_script(cli, level) || !cli_engine(cli))
        return cli_fail(cli);
    struct request request = {.policy = cli->policy, .settings = cli->settings};
    if (request.settings.timeout <= 0)
        request.settings.timeout = DEFAULT_TIMEOUT;
    struct result result;
    struct buf input = {0};
    struct buf line = {0};
    bool ok = relay_run(cli->engine, &request, &result, &input, &cli->error);
    if (ok) {
        add_verdict(&line, &result);
        /* Whoever chose the flag could just type it. */
        if (level && !cli->flag_path && level_is_won(level, &result))
            keep_win(&line, ladder, level, buf_text(&input));
        buf_putc(&line, '\n');
        style_write(stderr, &line);
    }
    int status = ok ? verdict_exit_status(result.verdict) : cli_fail(cli);
    buf_free(&line);
    buf_free(&input);
    result_free(&result);
    return status;
}
