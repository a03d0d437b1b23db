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
static volatile sig_atomic_t interrupted;

struct progress_line {
    const struct job *job;
    const char *label; /* for a job that names no phase */
    const char *shown;
    bool is_visible;
    bool (*look)(void *context); /* or NULL */
    void *context;
};

static void draw(struct progress_line *self, const struct job_progress *progress)
{
    const char *phase = job_phase(self->job);
    const char *label = phase ? phase : self->label;
    double now = clock_ms();
    if (label == self->shown &&
        (now - drawn_ms < REDRAW_MS || (!progress->text && !progress->total)))
        return;
    drawn_ms = now;
    self->shown = label;
    char line[160];
    if (progress->text)
        snprintf(line, sizeof line, "%s: %s", label, progress->text);
    else if (progress->total)
        snprintf(line, sizeof line, "%s [%-*.*s] %zu%%", label, (int)BAR_WIDTH,
                 (int)(BAR_WIDTH * progress->done / progress->total), BAR,
                 100 * progress->done / progress->total);
    else
        snprintf(line, sizeof line, "%s", label);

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

static void on_interrupt(int number)
{
    interrupted = number;
}

const volatile sig_atomic_t *progress_catch_interrupt(void)
{
    sigaction(SIGINT,
              &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND}, NULL);
    return &interrupted;
}

static void on_progress(void *context, const struct job_progress *progress)
{
    struct progress_line *self = context;
    if (self->look && !self->look(self->context))
        interrupted = SIGINT;
    if (self->is_visible)
        draw(self, progress);
}

static bool wait_with(struct cli *cli, struct job *job, struct progress_line line,
                      const volatile sig_atomic_t *stop)
{
    const char *terminal = getenv("TERM");
    line.job = job;
    line.is_visible = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    bool ok = job_wait_watching(job, on_progress, &line, stop, &cli->error);
    progress_wipe();
    return ok;
}

bool cli_wait(struct cli *cli, const char *label, struct job *job,
              const volatile sig_atomic_t *stop)
{
    return wait_with(cli, job, (struct progress_line){.label = label}, stop);
}

bool cli_wait_looking(struct cli *cli, const char *label, struct job *job,
                      bool (*look)(void *context), void *context)
{
    struct progress_line line = {.label = label, .look = look, .context = context};
    return wait_with(cli, job, line, progress_catch_interrupt());
}
