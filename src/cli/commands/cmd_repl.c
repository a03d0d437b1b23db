#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/session_flags.h"
#include "console/repl.h"
#include "console/repl_terminal.h"
#include "os/line_reader.h"
#include "policy/defence.h"

static enum repl_read read_piped(void *context, const char *prompt, struct buf *line,
                                 struct error *error)
{
    (void)prompt;
    struct line_reader *lines = context;
    const char *text;
    size_t len;
    enum line_status status;
    while ((status = line_reader_next(lines, &text, &len)) == LINE_NONE) {
        if (lines->ended)
            return REPL_END;
        if (!line_reader_fill(lines, error)) {
            lines->ended = true;
            return REPL_FAILED;
        }
    }
    if (status == LINE_TOO_LONG) {
        error_set(error, "line %zu is past the limit of %zu MiB", lines->number,
                  lines->limit / MIB);
        return REPL_FAILED;
    }
    buf_add(line, text, len);
    return REPL_LINE;
}

static void print_banner(const struct cli *cli)
{
    style_printf(cli_output(), cli->style, TONE_STRONG, "gauntlet");
    style_printf(cli_output(), cli->style, TONE_PLAIN, ": profile %s, %s %s, Python %s\n",
                 cli->policy->profile.origin.label, defence_of(cli->policy)->option,
                 cli->policy->rules.origin.label, policy_python_version(cli->policy));
    buf_puts(cli_output(),
             cli_flag(cli, "stateful")
                 ? "Names carry over: each entry is run after those before it.\n"
                 : "Each entry is an independent run: :stateful keeps names and imports.\n");
    buf_puts(cli_output(),
             "For several lines, paste them or use :begin and :end. :help lists the rest.\n");
    cli_flush();
}

static int run(struct cli *cli)
{
    /* In the C locale libedit would drop what is typed beyond ASCII. */
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    struct session session;
    if (!session_flags_open(cli, &session))
        return cli_fail(cli);
    session.setup.stateful = cli_flag(cli, "stateful");
    print_banner(cli);
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        repl_on_terminal(&session, cli->style);
        return session_flags_close(&session, 0);
    }
    struct line_reader lines = {.fd = STDIN_FILENO, .limit = FILE_INPUT_LIMIT};
    bool ok = repl_run(&session, (struct repl_input){read_piped, &lines}, cli->style);
    line_reader_free(&lines);
    return session_flags_close(&session, ok ? 0 : STATUS_TROUBLE);
}

static const struct flag flags[] = {
    {"stateful", NULL, "keep names from one entry to the next"},
    FLAG_CORPUS_FOLDER,
    {0},
};

const struct command cmd_repl = {
    .name = "repl",
    .arguments = "",
    .summary = "the console in line mode, for plain terminals and pipes",
    .details = "An entry is run, and its last expression shown; EXPR? describes an object. A\n"
               "block ends at an empty line; :begin and :end enclose any lines. A line that\n"
               "starts with a colon is a command: see :help.\n"
               "Exit status: 0, whatever the verdicts; from a pipe, 2 if a command failed.\n",
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAGS_RUN | FLAG_JOBS,
    .flags = flags,
    .run = run,
};
