/* What the panes of the main view hold, and how they are tied to the cursor. */
#pragma once

#include "console/views/work.h"

/* Brings them up to date with the session and the cursor. */
void work_refresh(struct screen *screen);
/* Puts a pane on show, without the keyboard. */
void work_show(struct work *work, enum pane pane);
bool pane_is_inside(enum pane pane);
/* Whether what it shows is of other text or other settings. */
bool work_is_stale(const struct screen *screen, enum pane pane);

/* The run whose verdict is on show: the snippet's, or the dialogue's. */
const struct live_run *work_shown_run(const struct screen *screen) NEVER_NULL;
bool work_shows_dialogue(const struct screen *screen);

/* NULL if there is none. */
const struct evidence_line *work_selected_finding(const struct work *work);
/* The code that the selected line of that pane is about. False if there is none. */
bool work_selected_code(const struct screen *screen, enum pane pane, size_t *from, size_t *to);
/* Takes the cursor there. */
void work_jump(struct screen *screen, enum pane pane);
