/* A run under a target: from handing it the snippet to what its verdict rests on. An order may take
 * three steps, each a start of its own: importing the adapter, a control run, and the snippet. */
#pragma once

#include "supervisor/run.h"

/* As run_start, for the next of those steps. */
void target_run_start(struct run *run, const struct order *order, const char *source, size_t len,
                      const struct buf *given);
/* While the first process is stopped on its way out. */
void target_run_note_end(struct run *run);
/* Once the output is collected: adds what follows from how it ended. True if it crashed. */
bool target_run_conclude(struct run *run);
/* The layers that the target does not have. */
unsigned target_run_absent_layers(const struct run *run);
/* For a script that is about to execute code made from text, which cannot be its input unless it
 * has read some. */
void target_run_note_text(struct run *run, const struct task *task);
