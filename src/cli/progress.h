/* Waits for a job, and shows its progress on standard error if that is a terminal. */
#pragma once

#include "cli/cli.h"

#define STATUS_INTERRUPTED (128 + SIGINT)

/* Gives a `stop` that the next interrupt sets. A second one ends the command at once. */
const volatile sig_atomic_t *progress_catch_interrupt(void);
/* As job_wait_watching, with the error in `cli`. `label` starts the line of progress. */
bool cli_wait(struct cli *cli, const char *label, struct job *job,
              const volatile sig_atomic_t *stop);
/* The same, and calls `look` whenever the job has progress, so that it can print what is new. If
 * that returns false, the job is stopped as by an interrupt. */
bool cli_wait_looking(struct cli *cli, const char *label, struct job *job,
                      bool (*look)(void *context), void *context);
/* Before anything is printed meanwhile. */
void progress_wipe(void);
