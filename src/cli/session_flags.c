#include "cli/session_flags.h"

#include "console/signals.h"

/* As a shell reports a death by that signal. */
#define STATUS_SIGNALLED 128

bool session_flags_open(struct cli *cli, struct session *session)
{
    struct session_options options = {.profile = cli->profile_name,
                                      .rules = cli->rules_name,
                                      .corpus_folder = cli_flag(cli, "corpus")};
    if (!cli_request_template(cli, &options.settings) || !cli_engine(cli))
        return false;
    options.engine = cli->engine;
    session_open(session, &options);
    return true;
}

int session_flags_close(struct session *session, int status)
{
    session_close(session);
    return signals_ending() ? STATUS_SIGNALLED + signals_ending() : status;
}
