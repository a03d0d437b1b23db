#include "cli/research_io.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "report/triage_text.h"

bool cli_print_code(struct buf *text)
{
    if (!isatty(STDOUT_FILENO))
        return cli_print(text);
    struct buf shown = {0};
    text_escape(&shown, buf_text(text), text->len, "\n\t");
    buf_free(text);
    return cli_print(&shown);
}

void cli_show_minimizing(struct progress *progress, const struct minimize_progress *figures)
{
    struct buf line = {0};
    buf_printf(&line, "%s: ", progress->label);
    text_minimize_progress(&line, figures);
    progress_line(progress, line.data);
    buf_free(&line);
}

bool cli_payload_request(struct cli *cli, struct request *request)
{
    struct payload header = {0};
    bool ok =
        cli_snippet(cli) && (!payload_body_offset(cli->snippet.text) ||
                             payload_parse(&header, cli->snippet_name, &cli->snippet, &cli->error));
    if (ok && header.profile && !cli->profile_name) {
        /* The `cli` keeps the name for as long as its arguments. */
        strlist_take(&cli->arguments, payload_profile(&header));
        cli->profile_name = cli->arguments.items[cli->arguments.count - 1];
    }
    cli->timeout = cli->timeout > 0 ? cli->timeout : header.timeout;
    cli->cold = cli->cold || header.cold;
    payload_free(&header);
    return ok && cli_request(cli, request);
}

int cli_fail_invalid(const struct cli *cli, const struct minimized *minimized)
{
    const struct result *last = peel_last(&minimized->peels[0]);
    cli_warn("%s:%d: not valid Python: %s", cli->snippet_name, last->syntax_error.line,
             last->syntax_error.message ? last->syntax_error.message : "it does not compile");
    return verdict_exit_status(VERDICT_INVALID);
}

bool cli_known_cases(struct cli *cli, bool may_be_new, struct corpus *corpus)
{
    const char *folder = cli_flag(cli, "corpus");
    if (!folder)
        return vector_load_shipped(corpus, &cli->error);
    struct strlist paths = {0};
    strlist_add(&paths, folder);
    bool ok = corpus_load(corpus, &paths, &cli->error);
    strlist_free(&paths);
    return ok || (may_be_new && corpus->count == 0);
}
