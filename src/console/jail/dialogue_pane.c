#include "console/jail/dialogue_pane.h"

#include "console/edit/glyph.h"
#include "console/screen/screen.h"

#define LINES_HELD 5000

static struct pager *pager_of(struct screen *screen)
{
    return &screen->work.panes[PANE_SESSION];
}

struct pager *dialogue_pane_hold(struct screen *screen)
{
    struct pager *pager = pager_of(screen);
    struct dialogue_pane *pane = &screen->work.dialogue;
    if (pane->is_held)
        return pager;
    struct buf text = {0};
    dialogue_log_tail(&text, &screen->session->dialogue.log, LINES_HELD, DIALOGUE_LOG_KEPT,
                      pane->has_prompt);
    int width = pager->width ? pager->width + 1 : COLS;
    pager_set(pager, &text);
    int rows = pager_rows(pager, (struct area){.width = width});
    pager->top = rows > pager->height ? (size_t)(rows - pager->height) : 0;
    pane->is_held = true;
    return pager;
}

void dialogue_pane_follow(struct dialogue_pane *pane)
{
    pane->height = pane->is_held ? 0 : pane->height;
    pane->is_held = false;
}

/* A pane that has been scrolled down to its end follows it again. */
static void scroll_log(struct screen *screen, enum motion motion, int times)
{
    struct pager *pager = dialogue_pane_hold(screen);
    while (times-- > 0)
        pager_move(pager, motion);
    if (pager->top + (size_t)pager->height >= pager->row_count)
        dialogue_pane_follow(&screen->work.dialogue);
}

void dialogue_pane_move(struct screen *screen, enum motion motion)
{
    if (motion >= MOTION_PAGE_UP)
        scroll_log(screen, motion, 1);
    else
        code_move(&screen->work.dialogue.line, screen_typing_editor(screen), motion);
}

static void point(struct screen *screen, struct pointing at, int line_row)
{
    struct editor *line = &screen->session->dialogue.line;
    if (at.gesture == GESTURE_WHEEL_UP || at.gesture == GESTURE_WHEEL_DOWN)
        scroll_log(screen, at.gesture == GESTURE_WHEEL_UP ? MOTION_UP : MOTION_DOWN,
                   MOUSE_WHEEL_ROWS);
    if (at.gesture != GESTURE_CLICK)
        return;
    work_focus(screen, PANE_SESSION);
    if (at.row >= line_row)
        editing_jump(
            line, code_place_at(&screen->work.dialogue.line, line, at.row - line_row, at.column));
}

static void refresh_end(struct screen *screen, struct area area, bool has_prompt)
{
    struct dialogue_pane *pane = &screen->work.dialogue;
    const struct dialogue_log *log = &screen->session->dialogue.log;
    if (pane->version == log->version && pane->height == area.height &&
        pane->has_prompt == has_prompt)
        return;
    struct buf text = {0};
    dialogue_log_tail(&text, log, (size_t)area.height, (size_t)area.height * (size_t)area.width,
                      has_prompt);
    pager_set(pager_of(screen), &text);
    pane->version = log->version;
    pane->height = area.height;
    pane->has_prompt = has_prompt;
}

static const char *state_of(const struct dialogue *dialogue)
{
    bool lines_wait = dialogue->input.echoed < dialogue->input.bytes.len;
    return !dialogue->exists                ? "Type a line for the jail, or press ^R to start it."
           : !dialogue->run.job             ? "Type a line, or press ^R, to start again."
           : !dialogue->run.peel.step_count ? "Starting..."
           : lines_wait                     ? "Your next lines wait until it reads on."
                                            : "";
}

const char *dialogue_pane_draw(struct screen *screen, struct area area, struct pen *heading,
                               struct pen *cursor)
{
    struct dialogue *dialogue = &screen->session->dialogue;
    struct dialogue_pane *pane = &screen->work.dialogue;
    struct pager *pager = pager_of(screen);
    bool focused = screen_place(screen) == PLACE_SESSION;
    struct buf prompt = {0};
    dialogue_log_prompt(&prompt, &dialogue->log);
    bool prompt_fits = glyph_width(buf_text(&prompt), prompt.len) <= area.width / 2;
    pane->line.is_plain = true;
    pane->line.prompt = prompt_fits ? buf_text(&prompt) : "";
    int line_rows = code_rows(&pane->line, &dialogue->line, area.width, (area.height + 1) / 2);
    if (!pane->is_held)
        refresh_end(screen, area, !prompt_fits);

    struct area whole = area;
    int room = area.height - line_rows;
    int rows = pager_rows(pager, area);
    pager->top = pane->is_held ? pager->top : (size_t)rows;
    pager_draw(pager, area_take_top(&area, rows < room ? rows : room),
               pane->is_held ? heading : &(struct pen){0}, focused,
               pane->is_held ? buf_text(&screen->search) : "");
    mouse_region(screen, whole, point, area.top - whole.top);
    struct pen place = code_draw(&pane->line, &dialogue->line, &(struct findings){0},
                                 area_take_top(&area, line_rows));
    if (focused)
        *cursor = place;
    if (dialogue->line.text.len == 0)
        pen_printf(&place, A_DIM, "%s", state_of(dialogue));
    pane->line.prompt = NULL;
    buf_free(&prompt);
    return pane->is_held ? "new output is not shown until you type, or scroll to the end"
           : dialogue->input.bytes.len && focused
               ? "M-x keep puts your lines in the editor; add-session saves a case"
               : NULL;
}
