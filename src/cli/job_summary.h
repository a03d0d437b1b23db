/* The summary of a step in GitHub Actions, which shows no more than ten of its annotations. */
#pragma once

#include <stdbool.h>

#include "base/buf.h"

/* Whether the runner has named a file for it. */
bool job_summary_is_wanted(void);
/* Appends plain lines under a heading, and frees them. A failure is only a warning. */
void job_summary_add(const char *heading, struct buf *lines);
