#include "console/views/page.h"

#include <stdlib.h>

#include "console/screen/commands.h"
#include "console/screen/screen.h"

static struct page *page_of(struct screen *screen)
{
    return screen->view == &help_view ? &screen->help : &screen->result;
}

void page_set(struct page *page, const char *title, const char *text, const struct choices *choices)
{
    struct buf copy = {0};
    buf_puts(&copy, text);
    pager_set(&page->pager, &copy);
    pager_rewind(&page->pager);
    page->pager.selects = choices && choices->count;
    page->pager.selected = page->pager.selects ? choices->items[0].line : 0;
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

static void point(struct screen *screen, struct pointing at, int unused)
{
    (void)unused;
    if (mouse_on_pager(&page_of(screen)->pager, at))
        screen_perform(screen, action_named("choose"));
}

static const char *draw(struct screen *screen, struct area area, struct pen *cursor)
{
    (void)cursor;
    struct page *page = page_of(screen);
    struct pen heading = paint_heading(&area);
    paint_label(&heading, page->title, true, true);
    pager_draw(&page->pager, area, &heading, true, buf_text(&screen->search));
    mouse_region(screen, area, point, 0);
    if (page->pager.selects)
        return "Enter loads the selected one, and Tab goes to the next";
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
    struct pager *lines = pager(screen);
    const struct choices *choices = &screen->session->page.choices;
    if (!lines->selects || choices->count == 0) {
        pager_move(lines, step > 0 ? MOTION_PAGE_DOWN : MOTION_PAGE_UP);
        return;
    }
    size_t passed = 0;
    while (passed < choices->count && choices->items[passed].line < lines->selected + (step > 0))
        passed++;
    const struct choice *next =
        &choices->items[(step > 0 ? passed : passed + choices->count - 1) % choices->count];
    lines->selected = next->line;
    lines->reveal = next->line + next->line_count;
}

static bool choose(struct invocation *call)
{
    const struct pager *lines = pager(call->screen);
    const struct choices *choices = &call->session->page.choices;
    if (!lines->selects)
        return ui_back(call);
    const struct choice *choice = choices_at_line(choices, lines->selected);
    return choice ? choices->take(call->session, choice->text, &call->error)
                  : FAIL(&call->error, "this line has nothing to load: Tab goes to one that has");
}

static const char *selection(struct screen *screen)
{
    const struct last_page *page = &screen->session->page;
    const struct choice *choice = choices_at_line(&page->choices, pager(screen)->selected);
    return choice ? choice->text : page->text;
}

const struct view result_view = {.place = PLACE_PAGE,
                                 .draw = draw,
                                 .pager = pager,
                                 .moved = moved,
                                 .next_pane = next_pane,
                                 .choose = choose,
                                 .selection = selection};
const struct view help_view = {.place = PLACE_PAGE,
                               .draw = draw,
                               .pager = pager,
                               .moved = moved,
                               .next_pane = next_pane,
                               .choose = choose};
