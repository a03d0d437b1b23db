#include "console/views/work_panes.h"

#include "console/jail/source_listing.h"
#include "console/screen/screen.h"

/* That are kept on show below the one at the cursor. */
#define LINES_AFTER 3

bool pane_is_inside(enum pane pane)
{
    return pane >= PANE_TRACE && pane <= PANE_BYTECODE;
}

const struct evidence_line *work_selected_finding(const struct work *work)
{
    size_t index = work->panes[PANE_EVIDENCE].selected;
    return index < work->findings.count ? &work->findings.items[index] : NULL;
}

bool work_shows_dialogue(const struct screen *screen)
{
    return screen->work.follows_dialogue && screen->session->dialogue.exists;
}

const struct live_run *work_shown_run(const struct screen *screen)
{
    return work_shows_dialogue(screen) ? &screen->session->dialogue.run : &screen->session->run;
}

bool work_is_stale(const struct screen *screen, enum pane pane)
{
    if (pane == PANE_EVIDENCE && work_shows_dialogue(screen))
        return dialogue_is_stale(screen->session);
    if (pane == PANE_TREE || pane == PANE_BYTECODE)
        return !insights_listing(&screen->session->insights, &screen->session->document.editor);
    return (pane == PANE_EVIDENCE || pane == PANE_OUTPUT || pane == PANE_TRACE) &&
           session_is_stale(screen->session);
}

void work_show(struct work *work, enum pane pane)
{
    work->pane = pane;
    if (pane == PANE_OUTPUT || pane == PANE_INPUT || pane == PANE_SESSION)
        work->under_editor = pane;
    else if (pane != PANE_EVIDENCE)
        work->under_evidence = pane;
}

/* The pane with the news comes forward when the kind of news changes, unless the user is looking
 * inside, or has yet to start on a level. Until then, their choice of pane stands. */
static void suggest_pane(struct work *work, const struct session *session, bool test_fired)
{
    const struct live_run *run = &session->run;
    const struct result *first = &run->peel.steps[0];
    bool asks = session->insights.of[INSIGHT_MEMBERS].subject;
    if ((first->verdict == VERDICT_INVALID && !asks) ||
        (!run->peel.step_count && !*run->failure.message))
        return;
    const struct evidence_line *top = work->findings.count ? work->findings.items : NULL;
    enum pane pane = !top || top->kind == FINDING_QUIET || asks        ? PANE_OUTPUT
                     : test_fired && first->verdict == VERDICT_BLOCKED ? PANE_SOURCE
                                                                       : PANE_EVIDENCE;
    bool on_level = work->pane == PANE_SOURCE && session->play.level;
    bool stays = pane_is_inside(work->pane) ||
                 (on_level && work->level_revision == session->document.editor.revision);
    if (work->in_editor && (asks || (!stays && (pane != work->suggested || on_level))))
        work->pane = pane;
    if (asks && work->in_editor)
        work->under_editor = PANE_OUTPUT;
    if (pane == PANE_SOURCE && work->in_editor && work->under_evidence == PANE_RULE)
        work->under_evidence = PANE_SOURCE;
    work->suggested = pane;
}

static void refresh_run(struct work *work, const struct session *session)
{
    const struct live_run *run = &session->run;
    struct buf text = {0};
    if (work->stamp != run->stamp)
        pager_rewind(&work->panes[PANE_OUTPUT]);
    work->version = run->version;
    work->stamp = run->stamp;
    work->insight_version = session->insights.version;
    work->followed = SIZE_MAX;
    size_t news = pane_output(&text, session);
    pager_set(&work->panes[PANE_OUTPUT], &text);
    work->panes[PANE_OUTPUT].reveal = work->panes[PANE_OUTPUT].top ? 0 : news;
    for (enum inside inside = 0; inside < INSIDE_COUNT; inside++) {
        inside_text(&text, &work->spans[inside], session, inside);
        pager_set(&work->panes[PANE_TRACE + inside], &text);
    }
}

/* A layer that is off tells nothing of whether it is there. */
static void note_absent_layers(struct work *work, const struct peel *peel)
{
    for (enum layer layer = 0; peel->step_count && layer < LAYER_COUNT; layer++) {
        enum layer_state first = peel->steps[0].layers[layer];
        if (first == STATE_ABSENT && peel_last(peel)->layers[layer] == STATE_ABSENT)
            work->absent |= LAYER_BIT(layer);
        else if (first != STATE_OFF)
            work->absent &= ~LAYER_BIT(layer);
    }
}

/* The snippet's first, or the dialogue's last; NULL if no event has a place in the source. */
static const struct event *test_that_fired(const struct screen *screen)
{
    const struct result *result = &work_shown_run(screen)->peel.steps[0];
    if (work_shows_dialogue(screen))
        return dialogue_newest_refusal(&screen->session->dialogue);
    for (size_t i = 0; i < result->event_count; i++)
        if (result->events[i].action != ACTION_QUIET &&
            source_file_of(screen->session, &result->events[i]))
            return &result->events[i];
    return NULL;
}

/* Only for a verdict that `is_new` do the panes move, so that what was scrolled by hand stays. */
static void refresh_verdict(struct screen *screen, bool is_new)
{
    struct work *work = &screen->work;
    const struct session *session = screen->session;
    const struct live_run *run = work_shown_run(screen);
    struct buf text = {0};
    work->made_for_dialogue = work_shows_dialogue(screen);
    work->dialogue_version = session->dialogue.run.version;
    work->explained = SIZE_MAX;
    if (is_new)
        pager_rewind(&work->panes[PANE_EVIDENCE]);
    pane_evidence(&text, &work->findings, run,
                  !work->made_for_dialogue && session_earns_tier(session));
    pager_set(&work->panes[PANE_EVIDENCE], &text);
    /* A dialogue's lines are not those of the editor. */
    for (size_t i = 0; work->made_for_dialogue && i < work->findings.count; i++)
        work->findings.items[i].line = 0;
    note_absent_layers(work, &run->peel);
    bool reads_goal = session->play.level && !work->made_for_dialogue &&
                      work->level_revision == session->document.editor.revision;
    const struct event *fired = test_that_fired(screen);
    source_pane_mark(&work->source, &work->panes[PANE_SOURCE], session, &run->peel,
                     is_new && !reads_goal ? fired : NULL);
    if (!work->made_for_dialogue)
        suggest_pane(work, session, fired);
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

/* After a change of the defence, or of the level's page. */
static void refresh_defence(struct screen *screen, bool level_changed)
{
    struct work *work = &screen->work;
    const struct session *session = screen->session;
    /* A target has shown no layer until it has run. */
    work->absent = defence_of(session->setup.policy)->has_known_rules ? 0
                   : work->absent                                     ? work->absent
                                                                      : LAYERS_ALL;
    work->code.is_plain = !policy_takes_python(session->setup.policy);
    if (!work_has_pane(session, work->suggested))
        work->suggested = PANE_EVIDENCE;
    if (!work_has_pane(session, work->pane)) {
        work_return_to_editor(work);
        work->pane = work->suggested;
    }
    if (!work_has_pane(session, work->under_editor))
        work->under_editor = PANE_OUTPUT;
    if (work->under_evidence == PANE_RULE || !work_has_pane(session, work->under_evidence))
        work->under_evidence = work->source.file ? PANE_SOURCE : PANE_RULE;
    if (level_changed && session->play.level) {
        work->level_revision = session->document.editor.revision;
        work->under_evidence = PANE_SOURCE;
        /* A win must not take the keyboard from a dialogue that goes on. */
        work->pane = work->pane == PANE_SESSION ? PANE_SESSION : PANE_SOURCE;
    }
    if (!work_is_stale(screen, PANE_EVIDENCE))
        refresh_verdict(screen, false);
}

void work_refresh(struct screen *screen)
{
    struct work *work = &screen->work;
    const struct session *session = screen->session;
    bool level_changed = work->source.play_version != session->play.version;
    if (source_pane_refresh(&work->source, &work->panes[PANE_SOURCE], session))
        refresh_defence(screen, level_changed);
    bool of_dialogue = work_shows_dialogue(screen);
    bool is_new = work->made_for_dialogue != of_dialogue ||
                  (of_dialogue ? work->dialogue_version != session->dialogue.run.version
                               : work->stamp != session->run.stamp);
    bool run_changed =
        work->version != session->run.version || work->insight_version != session->insights.version;
    if (run_changed)
        refresh_run(work, session);
    if (is_new || run_changed)
        refresh_verdict(screen, is_new);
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
    const struct evidence_line *finding = work_selected_finding(work);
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
