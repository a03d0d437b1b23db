/* Whether the full cell's decoys were reached. Each is judged by its own state where it has one, so
 * that it does not matter which call or which path led to it. */
#pragma once

#include "supervisor/run.h"

/* After a call that opened `fd` for reading. */
void decoys_check_opened(struct run *run, const struct task *task, int fd);
/* After a call that may have changed a file, or with no task. */
void decoys_check_changed(struct run *run, const struct task *task);
/* Before a call that may send a signal: a run whose decoy was disturbed from outside is lost. */
void decoys_expect_signal(struct run *run);
/* After a call that may have sent a signal, or with no task. */
void decoys_check_signalled(struct run *run, const struct task *task);
/* Takes the files as they are now for untouched, so that only a later change or read shows. */
void decoys_reset(struct run *run, bool reads_too);
/* Takes what has come to the listener. */
void decoys_listen(struct run *run);
/* All of them, once the snippet can do no more, but before its namespace is ended. */
void decoys_check_all(struct run *run);
