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

struct progress progress_begin(const char *label)
{
    const char *terminal = getenv("TERM");
    return (struct progress){label,
                             isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0)};
}

void progress_line(struct progress *progress, const char *line)
{
    double now = clock_ms();
    if (!progress->on_terminal || now - progress->drawn_ms < REDRAW_MS)
        return;
    progress->drawn_ms = now;

    /* A line that wrapped could not be wiped. */
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    fprintf(stderr, WIPE "%.*s", size.ws_col ? size.ws_col - 1 : (int)strlen(line), line);
}

void progress_show(void *context, size_t done, size_t total)
{
    struct progress *progress = context;
    if (total == 0)
        return;
    char line[128];
    snprintf(line, sizeof line, "%s [%-*.*s] %zu%%", progress->label, (int)BAR_WIDTH,
             (int)(BAR_WIDTH * done / total), BAR, 100 * done / total);
    progress_line(progress, line);
}

void progress_end(struct progress *progress)
{
    if (progress->drawn_ms > 0)
        fputs(WIPE, stderr);
    progress->drawn_ms = 0;
}
