#include "console/screen/mouse.h"

#include "console/screen/frame.h"
#include "console/screen/screen.h"

void mouse_region(struct screen *screen, struct area area, region_fn *handle, int value)
{
    struct regions *regions = &screen->regions;
    if (regions->count < ARRAY_LEN(regions->items))
        regions->items[regions->count++] = (struct region){area, handle, value};
}

static void press_button(struct screen *screen, struct pointing at, int action)
{
    if (at.gesture == GESTURE_CLICK)
        screen_perform(screen, &user_actions[action]);
}

void mouse_button(struct screen *screen, struct area area, const char *action)
{
    const struct user_action *row = action_named(action);
    if (row)
        mouse_region(screen, area, press_button, (int)(row - user_actions));
}

struct area mouse_area(struct pen before, struct pen after)
{
    return (struct area){before.row, before.column, 1, after.column - before.column};
}

static bool holds(struct area area, struct pointing at)
{
    return at.row >= area.top && at.row < area.top + area.height && at.column >= area.left &&
           at.column < area.left + area.width;
}

void mouse_handle(struct screen *screen, struct pointing at)
{
    struct regions *regions = &screen->regions;
    /* The keys before it may not have been drawn yet. */
    frame_draw(screen);
    struct region found = at.gesture == GESTURE_DRAG ? regions->clicked : (struct region){0};
    for (size_t i = 0; at.gesture != GESTURE_DRAG && i < regions->count; i++)
        found = holds(regions->items[i].area, at) ? regions->items[i] : found;
    if (at.gesture == GESTURE_CLICK)
        regions->clicked = found;
    at.row -= found.area.top;
    at.column -= found.area.left;
    if (found.handle)
        found.handle(screen, at, found.value);
}

bool mouse_on_pager(struct pager *pager, struct pointing at)
{
    if (at.gesture == GESTURE_WHEEL_UP || at.gesture == GESTURE_WHEEL_DOWN)
        for (int i = 0; i < MOUSE_WHEEL_ROWS; i++)
            pager_move(pager, at.gesture == GESTURE_WHEEL_UP ? MOTION_UP : MOTION_DOWN);
    size_t row = pager->top + (size_t)at.row;
    if (at.gesture != GESTURE_CLICK || !pager->selects || row >= pager->row_count)
        return false;
    bool again = pager->selected == pager->rows[row].line;
    pager->selected = pager->rows[row].line;
    return again;
}
