/* The session's corpus as a table: a row for each case, a column for each layer, and in each cell
 * that layer's place in the case's chain under the rule set in use. */
#pragma once

#include "console/session/session.h"

/* The shipped rule set whose expectations are shown, where a case has none of the rule file's. */
const char *matrix_rules(const struct session *session) NEVER_NULL;

/* Each appends one line that fits in `width` columns. */
void matrix_heading(struct buf *out, const struct session *session, int width);
void matrix_row(struct buf *out, const struct session *session, size_t index, int width);

/* Whether the case's file, id, class, chain or last replay has these words, in any case. No case
 * that a level hides has. */
bool matrix_matches(const struct session *session, size_t index, const char *words);
