/* From a file or a snippet to the payload that is to be triaged. */
#pragma once

#include "research/corpus/payload.h"

/* Reads a report, or a .py file as it is, into a triage's payload. `block` is as
 * for issue_choose. Free the payload whether or not this works. */
bool triage_load(struct payload *payload, const char *path, size_t block, struct error *error);
/* The same for a snippet, with or without a header. */
bool triage_adopt(struct payload *payload, const char *name, const struct snippet *snippet,
                  struct error *error);
