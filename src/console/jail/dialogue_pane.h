/* The session pane: what has been said, and below that the line that is being typed. */
#pragma once

#include "console/screen/pager.h"
#include "console/views/code.h"

struct screen;

/* Zero-initialise it. */
struct dialogue_pane {
    struct code_view line;
    /* The pager has all of the log as it was when scrolling began, so it stands still to be read.
     * Otherwise it has only the end, which costs a frame the same however much is printed. */
    bool is_held;

    /* What the end was made for. */
    uint64_t version;
    int height;
    bool has_prompt;
};

/* Returns a hint for the message line, or NULL. */
const char *dialogue_pane_draw(struct screen *screen, struct area area, struct pen *heading,
                               struct pen *cursor);
/* Holds the log, for scrolling, searching or copying. */
struct pager *dialogue_pane_hold(struct screen *screen);
/* Goes back to the end of the log, and stays there. */
void dialogue_pane_follow(struct dialogue_pane *pane);
/* Within the line, or by pages within the log. */
void dialogue_pane_move(struct screen *screen, enum motion motion);
