/* What replay, diff and coverage found, as text for people. No control character of a case's is
 * left raw. */
#pragma once

#include "render/style.h"
#include "research/replay/coverage.h"
#include "research/replay/diff.h"

#define TEXT_ENTRY_IS_GONE "it is in the baseline, and the corpus has no such case"

/* Expected beside actual for each failure, the reasons for skipped and partial cases, and totals.
 */
void text_replay(struct buf *out, struct style style, const struct replay *replay);
/* Expected beside actual for one case. */
void text_replay_case(struct buf *out, struct style style, const struct replay_case *replayed);

/* The changes by kind, and both sides' scores under these names. */
void text_diff(struct buf *out, struct style style, const struct diff *diff, const char *before,
               const char *after);

/* For each rule set: families by layers, attacks held by one layer, and rules that no case pins. */
void text_coverage(struct buf *out, struct style style, const struct coverage *coverage);

/* What a new case's header expects. */
void text_added(struct buf *out, struct style style, const struct payload *saved);

/* The lines that end a report on a corpus: its warnings, and why it is inconclusive unless `doubt`
 * is NULL. */
void text_caveats(struct buf *out, struct style style, const struct strlist *warnings,
                  const char *doubt);
