#include "console/hunt/hunt_view.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "console/screen/screen.h"
#include "render/hunt/accepts_text.h"
#include "render/hunt/hunt_text.h"

/* A running hunt changes with every run, and a list of thousands takes longer than that to make. */
#define REMAKE_MS 200

static const struct style style = {.colour = true, .in_pane = true};
static const char *const pane_names[HUNT_PANE_COUNT] = {"routes", "code", "accepts"};

static const struct hunt *outcome_of(const struct screen *screen)
{
    return &screen->session->hunt.outcome;
}

static struct pager *pager_of(struct hunt_panes *panes, enum hunt_pane pane)
{
    return pane == HUNT_PANE_ROUTES ? &panes->routes.pager
           : pane == HUNT_PANE_CODE ? &panes->code
                                    : &panes->accepts;
}

static const char *code_of(const struct route_list *routes, const struct hunt *hunt)
{
    const struct finding *finding = route_list_finding(routes, hunt);
    const struct reached_object *object = route_list_object(routes, hunt);
    return finding ? finding->code : object ? object->code : NULL;
}

static void make_code(struct hunt_panes *panes, const struct hunt *hunt)
{
    const struct finding *finding = route_list_finding(&panes->routes, hunt);
    const char *code = code_of(&panes->routes, hunt);
    struct buf text = {0};
    if (code)
        style_block(&text, "", code, strlen(code));
    if (finding && !finding->is_final)
        style_printf(&text, style, TONE_FAINT, "(not minimized)\n");
    if (finding)
        text_finding_reasons(&text, style, finding);
    pager_set(&panes->code, &text);
}

static void make_accepts(struct hunt_panes *panes, const struct hunt *hunt)
{
    struct buf text = {0};
    text_accepts(&text, style, &hunt->accepts,
                 panes->focus == HUNT_PANE_ACCEPTS ? SIZE_MAX : ACCEPTS_MOST_LISTED);
    text_hunt_effort(&text, style, hunt);
    panes->accepts.cuts = panes->focus != HUNT_PANE_ACCEPTS;
    panes->accepts.hang = ACCEPTS_INDENT;
    pager_set(&panes->accepts, &text);
}

/* Brings the panes up to date. */
static struct hunt_panes *update(struct screen *screen)
{
    const struct session_hunt *hunt = &screen->session->hunt;
    struct hunt_panes *panes = &screen->hunt;
    if (panes->serial != hunt->serial) {
        hunt_panes_free(panes);
        panes->serial = hunt->serial;
    }
    bool is_due =
        !session_hunt_is_running(screen->session) || clock_ms() >= panes->made_at + REMAKE_MS ||
        (!panes->routes.filter.len && panes->routes.finding_count != hunt->outcome.finding_count);
    if (panes->version != hunt->version && is_due) {
        route_list_update(&panes->routes, &hunt->outcome);
        make_code(panes, &hunt->outcome);
        make_accepts(panes, &hunt->outcome);
        panes->version = hunt->version;
        panes->made_at = clock_ms();
    }
    return panes;
}

static void focus_on(struct screen *screen, enum hunt_pane pane)
{
    struct hunt_panes *panes = update(screen);
    bool was_on_accepts = panes->focus == HUNT_PANE_ACCEPTS;
    panes->focus = pane;
    if (was_on_accepts == (pane == HUNT_PANE_ACCEPTS))
        return;
    make_accepts(panes, outcome_of(screen));
    pager_rewind(&panes->accepts);
}

static void moved(struct screen *screen)
{
    struct hunt_panes *panes = update(screen);
    if (panes->focus != HUNT_PANE_ROUTES)
        return;
    make_code(panes, outcome_of(screen));
    pager_rewind(&panes->code);
}

static void point(struct screen *screen, struct pointing at, int pane)
{
    if (at.gesture == GESTURE_CLICK)
        focus_on(screen, (enum hunt_pane)pane);
    bool again = mouse_on_pager(pager_of(&screen->hunt, (enum hunt_pane)pane), at);
    if (pane == HUNT_PANE_ROUTES)
        make_code(&screen->hunt, outcome_of(screen));
    if (again)
        screen_perform(screen, action_named("choose"));
}

static void draw_status(const struct session *session, struct pen pen)
{
    const struct hunt *hunt = &session->hunt.outcome;
    struct buf result = {0};
    if (session_hunt_is_stale(session)) {
        pen_printf(&pen, paint_tone(TONE_WARN), " " SESSION_HUNT_IS_STALE);
    } else if (session_hunt_is_running(session)) {
        pen_printf(&pen, A_BOLD, " hunting: ");
        pen_printf(&pen, A_NORMAL, "%zu tried, %zu object%s, %zu finding%s", hunt->tally.tried,
                   hunt->object_count, text_plural(hunt->object_count), hunt->finding_count,
                   text_plural(hunt->finding_count));
        pen_right(&pen, A_DIM, " Esc edits meanwhile ");
    } else {
        text_hunt_result(&result, hunt);
        pen_printf(&pen, paint_tone(hunt->finding_count ? TONE_BAD : TONE_WARN), " %s",
                   result.data);
    }
    buf_free(&result);
}

static void draw_pane(struct screen *screen, enum hunt_pane pane, struct area area)
{
    struct hunt_panes *panes = &screen->hunt;
    const char *filter = buf_text(&panes->routes.filter);
    bool is_routes = pane == HUNT_PANE_ROUTES, focused = panes->focus == pane;
    struct pen heading = paint_heading(&area);
    paint_label(&heading, pane_names[pane], true, focused);
    if (session_hunt_is_stale(screen->session))
        pen_printf(&heading, paint_tone(TONE_WARN), " stale ");
    if (is_routes && *filter)
        pen_printf(&heading, paint_tone(TONE_INFO), " matching \"%s\" ", filter);
    else if (is_routes && focused)
        pen_printf(&heading, A_DIM, " Right unfolds, Left folds ");
    pager_draw(pager_of(panes, pane), area, &heading, focused,
               is_routes ? filter : buf_text(&screen->search));
    mouse_region(screen, area, point, (int)pane);
    struct pen pen = pen_at(area, 0);
    if (is_routes && !panes->routes.pager.line_count)
        pen_printf(&pen, A_DIM, " %s",
                   *filter ? "Nothing matches." : "No object has been reached.");
}

/* In one column, the pane that has the keyboard gets half of the rows, and a little more. */
static int rows_for(const struct hunt_panes *panes, enum hunt_pane pane, int height)
{
    int other = height / 4;
    return panes->focus == pane ? height - 2 * other : other;
}

static const char *draw(struct screen *screen, struct area area, struct pen *cursor)
{
    (void)cursor;
    const struct hunt_panes *panes = update(screen);
    draw_status(screen->session, pen_at(area_take_top(&area, 1), 0));
    int height = area.height;
    if (area.width >= VIEW_WIDE) {
        draw_pane(screen, HUNT_PANE_ROUTES, area_take_left(&area, area.width / 2));
        draw_pane(screen, HUNT_PANE_CODE, area_take_top(&area, height * 2 / 5));
        draw_pane(screen, HUNT_PANE_ACCEPTS, area);
    } else {
        for (enum hunt_pane pane = 0; pane < HUNT_PANE_COUNT; pane++)
            draw_pane(screen, pane, area_take_top(&area, rows_for(panes, pane, height)));
    }
    return "Enter loads the code; /" OBJECT_TREE_DANGEROUS " narrows the list";
}

static struct pager *pager(struct screen *screen)
{
    struct hunt_panes *panes = update(screen);
    return pager_of(panes, panes->focus);
}

static void next_pane(struct screen *screen, int step)
{
    int focus = (int)update(screen)->focus;
    focus_on(screen, (enum hunt_pane)((focus + HUNT_PANE_COUNT + step) % HUNT_PANE_COUNT));
}

static void sideways(struct screen *screen, int step)
{
    struct hunt_panes *panes = update(screen);
    if (panes->focus != HUNT_PANE_ROUTES) {
        next_pane(screen, step);
        return;
    }
    (step > 0 ? route_list_go_in : route_list_go_out)(&panes->routes, outcome_of(screen));
    moved(screen);
}

static bool narrow_down(struct screen *screen, const char *words)
{
    struct hunt_panes *panes = update(screen);
    if (panes->focus != HUNT_PANE_ROUTES)
        return false;
    route_list_filter(&panes->routes, outcome_of(screen), words);
    moved(screen);
    return true;
}

/* With no update first, so that it is what the user saw. Indexes hold while the hunt is the same.
 */
static const char *selection(struct screen *screen)
{
    const struct hunt_panes *panes = &screen->hunt;
    return panes->serial == screen->session->hunt.serial && panes->focus != HUNT_PANE_ACCEPTS
               ? code_of(&panes->routes, outcome_of(screen))
               : NULL;
}

static bool choose(struct invocation *call)
{
    const char *code = selection(call->screen);
    return code ? session_hunt_take(call->session, code, &call->error)
                : FAIL(&call->error, "select a route or a finding first");
}

void hunt_view_open(struct screen *screen, enum hunt_pane focus, const char *words)
{
    screen->view = &hunt_view;
    focus_on(screen, focus);
    if (words)
        narrow_down(screen, words);
}

void hunt_panes_free(struct hunt_panes *panes)
{
    route_list_free(&panes->routes);
    pager_free(&panes->code);
    pager_free(&panes->accepts);
    *panes = (struct hunt_panes){0};
}

const struct view hunt_view = {.place = PLACE_HUNT,
                               .draw = draw,
                               .pager = pager,
                               .moved = moved,
                               .next_pane = next_pane,
                               .choose = choose,
                               .sideways = sideways,
                               .filter = narrow_down,
                               .selection = selection};
