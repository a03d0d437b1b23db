/* A run and its peel as the text of the evidence, the output and the rule, and as findings to mark
 * in the code. */
#pragma once

#include "console/session/session.h"

/* The column at which the details of the evidence start. */
#define EVIDENCE_HANG 19

enum finding_kind {
    /* In the order in which they claim a line's mark. */
    FINDING_DENIED,
    FINDING_OBSERVED,
    FINDING_NEXT, /* denied once earlier layers are peeled away */
    FINDING_INVALID,
    FINDING_QUIET,
    FINDING_BREACH,
    FINDING_REMARK,
};

/* One line of the evidence. */
struct evidence_line {
    enum finding_kind kind;
    int line; /* 0 if it has none */
    int column;
    enum rule rule; /* RULE_COUNT if it is no event */
    enum breach_kind breach;
    const char *hint; /* an event's */
};

struct findings {
    struct evidence_line *items;
    size_t count;
};

/* Makes the findings anew, and appends a line for each. `scores` adds the points of the CTF. */
void pane_evidence(struct buf *out, struct findings *findings, const struct live_run *run,
                   bool scores);
/* Returns the line, from 1, that has the value or the end of an error; 0 if the top matters most.
 */
size_t pane_output(struct buf *out, const struct session *session);
/* What there is to say about a finding, which may be NULL. */
void pane_rule(struct buf *out, const struct evidence_line *finding, const struct policy *policy);

enum tone finding_tone(enum finding_kind kind);
/* The first of the foremost kind on that line of the code; NULL if it has none to mark. */
const struct evidence_line *findings_on_line(const struct findings *findings, int line);
