/* Results as text for people, in the manner of a compiler. Each function appends whole lines, in
 * which no control character of a snippet's is left raw. */
#pragma once

#include "render/style.h"
#include "research/peel.h"

/* The snippet that a result is about, and what to call it: a path, or such as "<stdin>". */
struct text_source {
    const char *name;
    const struct snippet *snippet;
};

/* All of it: the output, the findings, the verdict and the layers. */
void text_result(struct buf *out, struct style style, const struct text_source *source,
                 const struct result *result);

/* Parts of text_result, in its order. */

/* The snippet's stdout and stderr, each under a heading; nothing for an empty one. */
void text_output(struct buf *out, struct style style, const struct result *result);
/* All that follows the output. */
void text_judgement(struct buf *out, struct style style, const struct text_source *source,
                    const struct result *result);
/* The syntax error or each event, with its source line, a caret and a hint. */
void text_findings(struct buf *out, struct style style, const struct text_source *source,
                   const struct result *result);

/* The verdict, what blocked the run and how it ended, as one line. */
void text_headline(struct buf *out, struct style style, const struct result *result);

enum tone text_verdict_tone(enum verdict verdict);

/* One step of a peel, numbered from 1, and the lines that follow the last. */
void text_peel_step(struct buf *out, struct style style, const struct text_source *source,
                    const struct result *step, size_t number);
void text_peel_end(struct buf *out, struct style style, const struct peel *peel);
/* Names the layers that are off in a step, which is counted from 0. */
void text_peeled_heading(struct buf *out, struct style style, const struct peel *peel, size_t step);
