#include "console/hunt/hunt_pages.h"

#include <stdlib.h>

#include "console/hunt/object_tree.h"
#include "console/session/session.h"
#include "render/hunt/accepts_text.h"
#include "render/hunt/hunt_text.h"

#define MOST_ROWS 40

static void add_staleness(struct buf *page, const struct session *session)
{
    if (session_hunt_is_stale(session))
        style_printf(page, session->front.style, TONE_WARN, SESSION_HUNT_IS_STALE "\n");
}

/* A finding's number is also that of its choice. */
static void add_findings(struct buf *page, struct choices *choices, const struct session *session)
{
    const struct hunt *hunt = &session->hunt.outcome;
    size_t *order = hunt_ranking(hunt);
    for (size_t i = 0; i < hunt->finding_count; i++) {
        struct buf lines = {0};
        text_finding(&lines, session->front.style, &hunt->findings[order[i]], i + 1);
        choices_add_plain(choices, page, &lines, hunt->findings[order[i]].code);
        buf_putc(page, '\n');
    }
    free(order);
}

static void add_objects(struct buf *page, struct choices *choices, const struct session *session,
                        const char *words)
{
    const struct hunt *hunt = &session->hunt.outcome;
    struct object_tree tree = {0};
    object_tree_lay_out(&tree, hunt, words);
    for (size_t i = 0; i < tree.row_count && i < MOST_ROWS; i++) {
        struct buf line = {0};
        object_tree_row_text(&line, session->front.style, hunt, &tree.rows[i]);
        choices_add(choices, page, session->front.style, &line,
                    hunt->objects[tree.rows[i].object].code);
    }
    if (tree.row_count > MOST_ROWS)
        buf_printf(page, "and %zu more rows\n", tree.row_count - MOST_ROWS);
    object_tree_free(&tree);
}

static void offer(struct session *session, struct buf *page, struct choices *choices)
{
    if (choices->count)
        style_printf(page, session->front.style, TONE_FAINT,
                     ":take N loads one of these, and :routes WORDS looks among the objects.\n");
    session_offer(session, "hunt", page, true, choices);
}

void hunt_pages_show_all(struct session *session)
{
    const struct hunt *hunt = &session->hunt.outcome;
    struct style style = session->front.style;
    struct choices choices = {.take = session_hunt_take};
    struct buf page = {0};
    text_accepts(&page, style, &hunt->accepts, ACCEPTS_MOST_LISTED);
    text_hunt_effort(&page, style, hunt);
    buf_putc(&page, '\n');
    add_findings(&page, &choices, session);
    add_objects(&page, &choices, session, OBJECT_TREE_DANGEROUS);
    text_hunt_result_row(&page, style, hunt);
    offer(session, &page, &choices);
}

void hunt_pages_show_accepts(struct session *session)
{
    struct buf page = {0};
    add_staleness(&page, session);
    text_accepts(&page, session->front.style, &session->hunt.outcome.accepts, SIZE_MAX);
    text_hunt_effort(&page, session->front.style, &session->hunt.outcome);
    session_show(session, "accepts", &page, false);
}

void hunt_pages_show_routes(struct session *session, const char *words)
{
    struct choices choices = {.take = session_hunt_take};
    struct buf page = {0};
    add_staleness(&page, session);
    if (!*words)
        add_findings(&page, &choices, session);
    add_objects(&page, &choices, session, words);
    if (!choices.count)
        buf_puts(&page, *words ? "No object matches.\n" : "The hunt reached nothing.\n");
    offer(session, &page, &choices);
}
