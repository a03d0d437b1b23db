/* What import, minimize, report and triage share at the terminal. */
#ifndef CLI_RESEARCH_IO_H
#define CLI_RESEARCH_IO_H

#include "cli/cli.h"
#include "cli/progress.h"
#include "research/corpus.h"
#include "research/minimize.h"

#define STATUS_PENDING (-1)
#define BLOCK_NUMBER_LIMIT 1000000

/* As cli_print, for text that holds a snippet: exact in a file or a pipe, and with its control
 * characters spelled out on a terminal. */
bool cli_print_code(struct buf *text);

void cli_show_minimizing(struct progress *progress, const struct minimize_progress *figures);

/* As cli_request. A header of the snippet's gives the profile, time limit and cold start that no
 * flag does. */
bool cli_payload_request(struct cli *cli, struct request *request);
/* Says why the snippet is not valid Python, and returns the status for that. */
int cli_fail_invalid(const struct cli *cli, const struct minimized *minimized);

/* The cases under --corpus DIR, or else the shipped ones. With `may_be_new`, the folder may be
 * missing or hold no case. Free the corpus whether or not this works. */
bool cli_known_cases(struct cli *cli, bool may_be_new, struct corpus *corpus);

#endif
