#include "console/views/page.h"

#include <stdlib.h>

#include "console/screen/commands.h"
#include "console/screen/screen.h"

static struct page *page_of(struct screen *screen)
{
    return screen->view == &help_view ? &screen->help : &screen->result;
}

void page_set(struct page *page, const char *title, const char *text)
{
    struct buf copy = {0};
    buf_puts(&copy, text);
    pager_set(&page->pager, &copy);
    pager_rewind(&page->pager);
    xreplace(&page->title, title);
}

void page_open(struct screen *screen, const struct view *view)
{
    /* The help may lie over a result, but not the other way round. */
    while (screen->view == &help_view || screen->view == view)
        page_close(screen);
    const struct view *behind = screen->view;
    screen->view = view;
    page_of(screen)->behind = behind;
}

bool page_close(struct screen *screen)
{
    if (screen->view->place != PLACE_PAGE)
        return false;
    screen->view = page_of(screen)->behind;
    return true;
}

void page_free(struct page *page)
{
    pager_free(&page->pager);
    free(page->title);
}

static const char *draw(struct screen *screen, struct area area, struct pen *cursor)
{
    (void)cursor;
    struct page *page = page_of(screen);
    struct pen heading = paint_heading(&area);
    paint_label(&heading, page->title, true, true);
    pager_draw(&page->pager, area, &heading, true, buf_text(&screen->search));
    return page == &screen->help ? NULL : ":export FILE writes this page to a file";
}

static struct pager *pager(struct screen *screen)
{
    return &page_of(screen)->pager;
}

static void moved(struct screen *screen)
{
    (void)screen;
}

static void next_pane(struct screen *screen, int step)
{
    pager_move(pager(screen), step > 0 ? MOTION_PAGE_DOWN : MOTION_PAGE_UP);
}

const struct view result_view = {.place = PLACE_PAGE,
                                 .draw = draw,
                                 .pager = pager,
                                 .moved = moved,
                                 .next_pane = next_pane,
                                 .choose = ui_back};
const struct view help_view = {.place = PLACE_PAGE,
                               .draw = draw,
                               .pager = pager,
                               .moved = moved,
                               .next_pane = next_pane,
                               .choose = ui_back};
