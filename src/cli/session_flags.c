#include "cli/session_flags.h"

#include <locale.h>

#include "console/signals.h"

/* As a shell reports a death by that signal. */
#define STATUS_SIGNALLED 128

bool session_flags_open(struct cli *cli, struct session *session)
{
    struct session_options options = {.profile = cli->profile_name,
                                      .rules = cli->defence_name,
                                      .input = cli->input,
                                      .corpus_folder = cli_flag(cli, "corpus"),
                                      .levels_folder = cli_flag(cli, "levels")};
    if (!cli_request_template(cli, &options.request) || !cli_engine(cli))
        return false;
    struct engine_options one_job = cli->engine_options;
    one_job.jobs = 1;
    options.engine = cli->engine;
    options.run_engine = engine_open(&one_job, &cli->error);
    options.dialogue_engine = options.run_engine ? engine_open(&one_job, &cli->error) : NULL;
    if (!options.dialogue_engine) {
        engine_close(options.run_engine);
        return false;
    }
    session_open(session, &options);
    session->setup.flag_path = cli->flag_path;
    return true;
}

int session_flags_close(struct session *session, int status)
{
    session_close(session);
    engine_close(session->run_engine);
    engine_close(session->dialogue.engine);
    struct error error;
    if (!signals_check(&error))
        return cli_failf("%s", error.message);
    return signals_ending() ? STATUS_SIGNALLED + signals_ending() : status;
}

int session_flags_show_screen(struct cli *cli, const struct screen_options *options)
{
    setlocale(LC_CTYPE, "");
    struct session session;
    if (!session_flags_open(cli, &session))
        return cli_fail(cli);
    bool ok = screen_run(&session, options, &cli->error);
    return session_flags_close(&session, ok ? 0 : cli_fail(cli));
}
