/* The Markdown of a report: its labelled facts, and the blocks that may be its payload. */
#pragma once

#include "research/import/import.h"

/* Each adds to the issue. A fact that it has already is kept. */
void issue_read_markdown(struct issue *issue, const char *markdown);
/* `label` is such as "Severity" or "reported by"; one that means nothing is ignored. */
void issue_set_fact(struct issue *issue, const char *label, const char *value);
/* Exactly this code, unless it is blank. */
void issue_add_block(struct issue *issue, const char *code, int line, double timeout);
/* The code of each request body in the text. */
void issue_add_requests(struct issue *issue, const char *text, int line);
