/* What `mutate` found, for a terminal or a pane. Each appends whole lines. */
#pragma once

#include "render/style.h"
#include "research/mutate/mutate_corpus.h"

/* The original's chain, the counts, the notes and the conclusion; or why nothing was respelled. */
void text_mutation_summary(struct buf *out, struct style style, const struct mutation *mutation);
/* Its kind, its rewrites, its chain and its code. */
void text_variant(struct buf *out, struct style style, const struct variant *variant);

/* The summary, then the variants: all of them, or the shortest few of each kind. */
void text_mutation(struct buf *out, struct style style, const struct mutation *mutation, bool all);
/* Each case with a gap or an escape, and the totals. With `all`, every case and every variant. */
void text_corpus_mutation(struct buf *out, struct style style,
                          const struct corpus_mutation *outcome, bool all);
