/* Levels and progress as text for people. Each function appends whole lines. Prose is wrapped,
 * unless the style is `in_pane`. */
#pragma once

#include "console/play/play_record.h"
#include "render/style.h"

/* Whoever chose the flag could just type it. */
#define PLAY_WON_WITH_OWN_FLAG "That wins, but scores nothing with a flag from --flag-file."

/* One line of the list of levels. */
void play_text_row(struct buf *out, struct style style, const struct play_record *record,
                   const struct level *level);
/* One line: how many are solved, and the score. */
void play_text_score(struct buf *out, struct style style, const struct play_record *record);
/* All that a player is given: the goal, the hints taken, the defence once solved, the source. */
void play_text_page(struct buf *out, struct style style, const struct play_record *record,
                    const struct level *level);

/* Parts of the page. */

/* All but the source. */
void play_text_brief(struct buf *out, struct style style, const struct play_record *record,
                     const struct level *level);
/* The hints taken so far, and how many are left at what cost. */
void play_text_hints(struct buf *out, struct style style, const struct play_record *record,
                     const struct level *level);
/* Nothing if the level has no note on its defence. */
void play_text_defence(struct buf *out, struct style style, const struct level *level);

/* One line on why this run, which is not a win, did not count. */
void play_text_miss(struct buf *out, struct style style, const struct level *level,
                    const struct result *result);
