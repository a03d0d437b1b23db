#include "console/hunt/route_list.h"

#include <stdlib.h>
#include <string.h>

#include "render/hunt/hunt_text.h"

#define NO_ITEM SIZE_MAX

static const struct style style = {.colour = true, .in_pane = true};

static size_t selected_finding(const struct route_list *list)
{
    size_t line = list->pager.selected;
    return line < list->finding_count ? list->findings[line] : NO_ITEM;
}

static const struct object_row *selected_row(const struct route_list *list)
{
    size_t line = list->pager.selected;
    return line >= list->finding_count && line - list->finding_count < list->tree.row_count
               ? &list->tree.rows[line - list->finding_count]
               : NULL;
}

static void select_item(struct route_list *list, size_t finding, size_t object)
{
    for (size_t i = 0; i < list->finding_count; i++)
        if (list->findings[i] == finding)
            list->pager.selected = i;
    for (size_t i = 0; i < list->tree.row_count; i++)
        if (list->tree.rows[i].object == object)
            list->pager.selected = list->finding_count + i;
}

static void add_findings(struct buf *text, struct route_list *list, const struct hunt *hunt)
{
    const char *words = buf_text(&list->filter);
    size_t *order = hunt_ranking(hunt);
    list->finding_count = 0;
    for (size_t i = 0; i < hunt->finding_count; i++) {
        const struct finding *finding = &hunt->findings[order[i]];
        struct buf effect = {0};
        text_finding_effect(&effect, finding);
        if (strcasestr(effect.data, words) || strcasestr(finding->cause, words) ||
            strcasestr(finding->cause_id, words) || strcasestr(finding->code, words)) {
            *ARRAY_PUSH(list->findings, list->finding_count) = order[i];
            style_printf(text, style, text_finding_tone(finding), "%s %s",
                         text_finding_severity(finding), effect.data);
            style_printf(text, style, TONE_PLAIN, "  %s", finding->cause_id);
            style_printf(text, style, TONE_FAINT, "  %s\n", finding->cause);
        }
        buf_free(&effect);
    }
    free(order);
}

static void make_lines(struct route_list *list, const struct hunt *hunt)
{
    struct buf text = {0};
    add_findings(&text, list, hunt);
    object_tree_lay_out(&list->tree, hunt, buf_text(&list->filter));
    for (size_t i = 0; i < list->tree.row_count; i++)
        object_tree_row_text(&text, style, hunt, &list->tree.rows[i]);
    list->pager.selects = list->pager.points = list->pager.cuts = true;
    pager_set(&list->pager, &text);
}

/* Until the user moves, the selection stays at the top, where the worst finding is. */
void route_list_update(struct route_list *list, const struct hunt *hunt)
{
    const struct object_row *row = selected_row(list);
    size_t finding = selected_finding(list), object = row ? row->object : NO_ITEM;
    bool follows = list->pager.selected > 0 || list->tree.unfolded_count;
    make_lines(list, hunt);
    if (follows)
        select_item(list, finding, object);
}

void route_list_filter(struct route_list *list, const struct hunt *hunt, const char *words)
{
    if (strcmp(words, buf_text(&list->filter)) == 0)
        return;
    buf_truncate(&list->filter, 0);
    buf_puts(&list->filter, words);
    make_lines(list, hunt);
    pager_rewind(&list->pager);
}

const struct finding *route_list_finding(const struct route_list *list, const struct hunt *hunt)
{
    size_t finding = selected_finding(list);
    return finding == NO_ITEM ? NULL : &hunt->findings[finding];
}

const struct reached_object *route_list_object(const struct route_list *list,
                                               const struct hunt *hunt)
{
    const struct object_row *row = selected_row(list);
    return row ? &hunt->objects[row->object] : NULL;
}

static void unfold(struct route_list *list, const struct hunt *hunt, size_t object, bool unfolded)
{
    buf_truncate(&list->filter, 0);
    object_tree_unfold(&list->tree, hunt, object, unfolded);
    make_lines(list, hunt);
    select_item(list, NO_ITEM, object);
}

/* As many as fit below the selected object come into view. */
static void reveal_children(struct route_list *list)
{
    const struct object_row *row = selected_row(list),
                            *end = list->tree.rows + list->tree.row_count;
    size_t count = 0;
    while (row && row + count + 1 < end && row[count + 1].depth > row->depth)
        count++;
    list->pager.reveal = list->pager.selected + count + 1;
}

void route_list_go_in(struct route_list *list, const struct hunt *hunt)
{
    const struct object_row *row = selected_row(list);
    if (!row)
        return;
    if (row->is_open && !list->filter.len) {
        list->pager.selected++;
        return;
    }
    unfold(list, hunt, row->object, true);
    reveal_children(list);
}

void route_list_go_out(struct route_list *list, const struct hunt *hunt)
{
    const struct object_row *row = selected_row(list);
    if (row && (row->is_open || list->filter.len))
        unfold(list, hunt, row->object, false);
    else if (row)
        select_item(list, NO_ITEM, hunt->objects[row->object].parent);
}

void route_list_free(struct route_list *list)
{
    pager_free(&list->pager);
    buf_free(&list->filter);
    object_tree_free(&list->tree);
    free(list->findings);
    *list = (struct route_list){0};
}
