#include "cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"

#define REDRAW_MS 50
#define BAR "##############################"
#define BAR_WIDTH (sizeof BAR - 1)
#define WIPE "\r\033[K"

/* When the line was last drawn; 0 if none is showing. */
static double drawn_ms;

static void draw(void *label, const struct job_progress *progress)
{
    double now = clock_ms();
    if (now - drawn_ms < REDRAW_MS || (!progress->text && !progress->total))
        return;
    drawn_ms = now;
    char line[160];
    if (progress->text)
        snprintf(line, sizeof line, "%s: %s", (char *)label, progress->text);
    else
        snprintf(line, sizeof line, "%s [%-*.*s] %zu%%", (char *)label, (int)BAR_WIDTH,
                 (int)(BAR_WIDTH * progress->done / progress->total), BAR,
                 100 * progress->done / progress->total);

    /* A line that wrapped could not be wiped. */
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    fprintf(stderr, WIPE "%.*s", size.ws_col ? size.ws_col - 1 : (int)strlen(line), line);
}

void progress_wipe(void)
{
    if (drawn_ms > 0)
        fputs(WIPE, stderr);
    drawn_ms = 0;
}

bool cli_wait(struct cli *cli, const char *label, struct job *job,
              const volatile sig_atomic_t *stop)
{
    const char *terminal = getenv("TERM");
    bool shows = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    bool ok = job_wait_watching(job, shows ? draw : NULL, (char *)label, stop, &cli->error);
    progress_wipe();
    return ok;
}
