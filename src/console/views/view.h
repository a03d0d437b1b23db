/* What fills the screen between the title bar and the message line. */
#pragma once

#include "console/actions/action.h"
#include "console/screen/pager.h"

/* From this width on, panes stand side by side. */
#define VIEW_WIDE 130

struct view {
    enum place place;
    /* Sets `cursor` if it has one. Returns a hint for the message line, or NULL. */
    const char *(*draw)(struct screen *screen, struct area area, struct pen *cursor);
    /* The one that has the keyboard. */
    struct pager *(*pager)(struct screen *screen);
    /* After that pager was scrolled or searched. */
    void (*moved)(struct screen *screen);
    /* `step` is 1 or -1. */
    void (*next_pane)(struct screen *screen, int step);
    /* For Enter. */
    action_fn *choose;

    /* The rest may be NULL. */

    /* For Left and Right, which otherwise go to another pane. */
    void (*sideways)(struct screen *screen, int step);
    /* Narrows a list down to what matches the words. False if no list has the keyboard. */
    bool (*filter)(struct screen *screen, const char *words);
    /* The code that is selected, to be copied in the place of the pager's text; or NULL. */
    const char *(*selection)(struct screen *screen);
};
