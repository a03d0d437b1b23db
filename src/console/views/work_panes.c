#include "console/views/work_panes.h"

#include "console/play/play_text.h"
#include "console/screen/screen.h"

/* That are kept on show below the one at the cursor. */
#define LINES_AFTER 3

bool pane_is_inside(enum pane pane)
{
    return pane >= PANE_TRACE && pane <= PANE_BYTECODE;
}

const struct finding *work_selected_finding(const struct work *work)
{
    size_t index = work->panes[PANE_EVIDENCE].selected;
    return index < work->findings.count ? &work->findings.items[index] : NULL;
}

bool work_is_stale(const struct screen *screen, enum pane pane)
{
    if (pane == PANE_TREE || pane == PANE_BYTECODE)
        return !insights_listing(&screen->session->insights, &screen->session->document.editor);
    return (pane == PANE_EVIDENCE || pane == PANE_OUTPUT || pane == PANE_TRACE) &&
           session_is_stale(screen->session);
}

void work_show(struct work *work, enum pane pane)
{
    work->pane = pane;
    if (pane == PANE_OUTPUT || pane == PANE_INPUT)
        work->under_editor = pane;
    else if (pane != PANE_EVIDENCE)
        work->under_evidence = pane;
}

/* The pane with the news comes forward when the kind of news changes, unless the user is looking
 * inside, or has yet to start on a level. Until then, their choice of pane stands. */
static void suggest_pane(struct work *work, const struct session *session)
{
    const struct live_run *run = &session->run;
    const struct result *first = &run->peel.steps[0];
    bool asks = session->insights.of[INSIGHT_MEMBERS].subject;
    if ((first->verdict == VERDICT_INVALID && !asks) ||
        (!run->peel.step_count && !*run->failure.message))
        return;
    const struct finding *top = work->findings.count ? work->findings.items : NULL;
    enum pane pane = top && top->kind != FINDING_QUIET && !asks ? PANE_EVIDENCE : PANE_OUTPUT;
    bool on_level = work->pane == PANE_LEVEL;
    bool stays = pane_is_inside(work->pane) ||
                 (on_level && work->level_revision == session->document.editor.revision);
    if (work->in_editor && (asks || (!stays && (pane != work->suggested || on_level))))
        work->pane = pane;
    if (asks && work->in_editor)
        work->under_editor = PANE_OUTPUT;
    work->suggested = pane;
}

static void refresh_run(struct work *work, const struct session *session)
{
    const struct live_run *run = &session->run;
    struct buf text = {0};
    if (work->stamp != run->stamp) {
        pager_rewind(&work->panes[PANE_EVIDENCE]);
        pager_rewind(&work->panes[PANE_OUTPUT]);
    }
    work->version = run->version;
    work->stamp = run->stamp;
    work->insight_version = session->insights.version;
    work->explained = work->followed = SIZE_MAX;
    pane_evidence(&text, &work->findings, session);
    pager_set(&work->panes[PANE_EVIDENCE], &text);
    size_t news = pane_output(&text, session);
    pager_set(&work->panes[PANE_OUTPUT], &text);
    work->panes[PANE_OUTPUT].reveal = work->panes[PANE_OUTPUT].top ? 0 : news;
    for (enum inside inside = 0; inside < INSIDE_COUNT; inside++) {
        inside_text(&text, &work->spans[inside], session, inside);
        pager_set(&work->panes[PANE_TRACE + inside], &text);
    }
    suggest_pane(work, session);
}

static void follow_cursor(struct work *work, const struct editor *editor)
{
    work->followed = editor->cursor;
    for (enum inside inside = 0; inside < INSIDE_COUNT; inside++) {
        struct pager *pager = &work->panes[PANE_TRACE + inside];
        size_t line = spans_at_cursor(&work->spans[inside], editor);
        pager->points = line != SIZE_MAX;
        pager->selected = pager->points ? line : pager->selected;
        size_t last = pager->selected + 1 + LINES_AFTER;
        pager->reveal = last < pager->line_count ? last : pager->line_count;
    }
}

static void refresh_level(struct work *work, const struct session *session)
{
    const struct play *play = &session->play;
    struct pager *pager = &work->panes[PANE_LEVEL];
    struct buf text = {0};
    work->play_version = play->version;
    if (!play->level) {
        work->pane = work->pane == PANE_LEVEL ? work->suggested : work->pane;
        work->under_evidence =
            work->under_evidence == PANE_LEVEL ? PANE_RULE : work->under_evidence;
        return;
    }
    play_text_page(&text, (struct style){.colour = true, .in_pane = true}, &play->record,
                   play->level);
    pager_set(pager, &text);
    pager_rewind(pager);
    work->level_revision = session->document.editor.revision;
    work_show(work, PANE_LEVEL);
}

void work_refresh(struct screen *screen)
{
    struct work *work = &screen->work;
    const struct session *session = screen->session;
    if (work->play_version != session->play.version)
        refresh_level(work, session);
    if (work->version != session->run.version || work->insight_version != session->insights.version)
        refresh_run(work, session);
    if (work->followed != session->document.editor.cursor)
        follow_cursor(work, &session->document.editor);
    if (work->explained != work->panes[PANE_EVIDENCE].selected) {
        struct buf text = {0};
        work->explained = work->panes[PANE_EVIDENCE].selected;
        pane_rule(&text, work_selected_finding(work), session->setup.policy);
        pager_set(&work->panes[PANE_RULE], &text);
        pager_rewind(&work->panes[PANE_RULE]);
    }
}

bool work_selected_code(const struct screen *screen, enum pane pane, size_t *from, size_t *to)
{
    const struct work *work = &screen->work;
    const struct editor *editor = &screen->session->document.editor;
    const struct finding *finding = work_selected_finding(work);
    if (pane == PANE_EVIDENCE && finding && finding->line > 0) {
        *from = *to = editor_place(editor, finding->line, finding->column);
        return true;
    }
    if (!pane_is_inside(pane) || work_is_stale(screen, pane))
        return false;
    const struct spans *spans = &work->spans[pane - PANE_TRACE];
    size_t line = work->panes[pane].selected;
    return line < spans->count && span_places(spans->items[line], editor, from, to);
}

void work_jump(struct screen *screen, enum pane pane)
{
    struct editor *editor = &screen->session->document.editor;
    struct pager *pager = &screen->work.panes[pane];
    size_t from;
    size_t to;
    if (!work_selected_code(screen, pane, &from, &to))
        return;
    editor->selecting = false;
    editing_jump(editor, from);
    /* The other panes follow the cursor; this one has led it. */
    size_t selected = pager->selected;
    follow_cursor(&screen->work, editor);
    pager->selected = selected;
    pager->reveal = 0;
}
