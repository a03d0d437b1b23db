/* The session's corpus as a table: a row for each case, a column for each layer, and in each cell
 * that layer's place in the case's chain under the rule set in use. */
#pragma once

#include "console/play/play.h"
#include "console/session/session_corpus.h"
#include "render/style.h"

/* The shipped rule set whose expectations are shown, where a case has none of the rule file's. */
const char *matrix_rules(const struct policy *policy) NEVER_NULL;

/* Each appends one line that fits in `width` columns. */
void matrix_heading(struct buf *out, struct style style, const struct session_corpus *corpus,
                    int width);
void matrix_row(struct buf *out, struct style style, const struct session_corpus *corpus,
                const struct policy *policy, size_t index, int width);

/* Whether the case's file, id, class, chain or last replay has these words, in any case. No case
 * that a level hides has. */
bool matrix_matches(const struct session_corpus *corpus, const struct play *play, size_t index,
                    const char *words);
