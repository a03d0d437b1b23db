/* What replay and diff found, as text for people. No control character of a case's is left raw. */
#ifndef REPORT_CORPUS_TEXT_H
#define REPORT_CORPUS_TEXT_H

#include "report/style.h"
#include "research/diff.h"
#include "research/replay.h"

/* Expected beside actual for each failure, the reasons for skipped and partial cases, and totals.
 */
void text_replay(struct buf *out, struct style style, const struct replay *replay);
/* Expected beside actual for one case. */
void text_replay_case(struct buf *out, struct style style, const struct replay_case *replayed);

/* The changes by kind, and both sides' scores under these names. */
void text_diff(struct buf *out, struct style style, const struct diff *diff, const char *before,
               const char *after);

#endif
