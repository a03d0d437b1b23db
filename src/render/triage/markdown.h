/* A report as Markdown, in the shape that GitHub gives a filled-in issue form. A snippet's text
 * stays inside its fence or code span whatever it holds, and `import` reads the report back. */
#pragma once

#include "research/triage/report_facts.h"

enum report_form { FORM_ESCAPE_VECTOR, FORM_CTF };

/* Zero is the default for each. */
struct markdown_options {
    enum report_form form;
    const char *profile; /* as the reproducing command should name them; by default their names */
    const char *rules;
};

/* The payload is copied as it is, control characters included: escape it for a terminal. */
void markdown_report(struct buf *out, const struct report_facts *facts,
                     const struct markdown_options *options);
