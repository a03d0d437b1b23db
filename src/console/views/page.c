#include "console/views/page.h"

#include <string.h>

#include "console/screen/commands.h"
#include "console/screen/screen.h"

static const char *draw(struct screen *screen, struct area area, struct pen *cursor)
{
    (void)cursor;
    struct pen heading = paint_heading(&area);
    paint_label(&heading, screen->page_title, true, true);
    pager_draw(&screen->page, area, &heading, true, buf_text(&screen->search));
    return strcmp(screen->page_title, "help") == 0 ? NULL : ":export FILE writes this page.";
}

static struct pager *pager(struct screen *screen)
{
    return &screen->page;
}

static void moved(struct screen *screen)
{
    (void)screen;
}

static void next_pane(struct screen *screen, int step)
{
    pager_move(&screen->page, step > 0 ? MOTION_PAGE_DOWN : MOTION_PAGE_UP);
}

const struct view page_view = {PLACE_PAGE, draw, pager, moved, next_pane, ui_back};
