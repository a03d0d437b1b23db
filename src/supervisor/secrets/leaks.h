/* Gives a run its secrets, and records those that it writes out. */
#pragma once

#include "supervisor/run.h"

/* Before a snippet, or an adapter's import, starts. */
void leaks_prepare(struct run *run, const char *source, size_t len);
/* Whether the preamble keeps the secret variable from the run. */
bool run_withholds_secret(const struct run *run);
/* Whether it would be a breach of its own if this secret showed in the run's output. */
bool leak_would_count(const struct run *run, enum secret secret);
/* Once all the output has been read. */
void leaks_record(struct run *run);
