#include "console/views/work.h"

#include <stdlib.h>

#include "console/screen/screen.h"
#include "console/views/work_draw.h"
#include "console/views/work_panes.h"

/* As wide as style_label makes a label. */
#define LABEL_HANG 9

const char *work_pane_name(const struct session *session, enum pane pane)
{
    static const char *const names[PANE_COUNT] = {"evidence", "output", "rule",    "trace", "tree",
                                                  "bytecode", "input",  "session", "source"};
    return pane == PANE_SOURCE && session->play.level ? "level" : names[pane];
}

bool work_has_pane(const struct session *session, enum pane pane)
{
    if (pane == PANE_TREE || pane == PANE_BYTECODE)
        return policy_takes_python(session->setup.policy);
    if (pane == PANE_SOURCE)
        return session->play.level || defence_of(session->setup.policy)->brings_files;
    return pane != PANE_SESSION || defence_of(session->setup.policy)->reads_stdin;
}

void work_init(struct work *work)
{
    *work = (struct work){.in_editor = true,
                          .under_editor = PANE_OUTPUT,
                          .under_evidence = PANE_RULE,
                          .input.is_plain = true,
                          .insight_version = UINT64_MAX};
    work->panes[PANE_EVIDENCE] = (struct pager){.selects = true, .hang = EVIDENCE_HANG};
    work->panes[PANE_TRACE] = (struct pager){.selects = true, .hang = TRACE_HANG};
    work->panes[PANE_SOURCE] = (struct pager){.hang = LABEL_HANG};
    work->panes[PANE_TREE] = work->panes[PANE_BYTECODE] =
        (struct pager){.selects = true, .cuts = true};
}

void work_ask(struct screen *screen)
{
    unsigned wanted = INSIGHT_BIT(INSIGHT_MEMBERS) | INSIGHT_BIT(INSIGHT_VALUE) |
                      INSIGHT_BIT(INSIGHT_PEELED_VALUE);
    for (enum inside inside = 0; inside < INSIDE_COUNT; inside++)
        if (work_is_on_show(&screen->work, PANE_TRACE + inside))
            wanted |= INSIGHT_BIT(inside_source(inside));
    screen->session->insights.wanted = wanted;
}

static struct pager *pager(struct screen *screen)
{
    work_refresh(screen);
    return screen->work.pane == PANE_SESSION ? dialogue_pane_hold(screen)
                                             : &screen->work.panes[screen->work.pane];
}

static void moved(struct screen *screen)
{
    work_jump(screen, screen->work.pane);
}

void work_focus(struct screen *screen, enum pane pane)
{
    work_refresh(screen);
    screen->work.in_editor = false;
    work_show(&screen->work, pane);
    /* The next key may come before the next frame. */
    pager_fold(&screen->work.panes[pane], 0, NULL);
    /* The evidence, its rules and the source can be about either. */
    if (pane != PANE_EVIDENCE && pane != PANE_RULE && pane != PANE_SOURCE)
        screen->work.follows_dialogue = pane == PANE_SESSION;
}

void work_return_to_editor(struct work *work)
{
    work->in_editor = true;
    work->follows_dialogue = false;
    work->pane = work->pane == PANE_SESSION ? work->suggested : work->pane;
    work->under_editor = work->under_editor == PANE_SESSION ? PANE_OUTPUT : work->under_editor;
}

/* The editor is one more stop on the round, before the first pane. */
static void next_pane(struct screen *screen, int step)
{
    struct work *work = &screen->work;
    int next = work->in_editor ? (step > 0 ? 0 : PANE_COUNT - 1) : (int)work->pane + step;
    for (; next >= 0 && next < PANE_COUNT; next += step) {
        if (work_has_pane(screen->session, (enum pane)next)) {
            work_focus(screen, (enum pane)next);
            return;
        }
    }
    work_return_to_editor(work);
    work->under_editor = PANE_OUTPUT;
    work_show(work, work->suggested);
}

static bool choose(struct invocation *call)
{
    struct work *work = &call->screen->work;
    if (work->pane == PANE_EVIDENCE && !work->in_editor) {
        work_jump(call->screen, PANE_EVIDENCE);
        work_show(work, PANE_RULE);
    } else if (work->pane == PANE_RULE) {
        work->pane = PANE_EVIDENCE;
    } else if (pane_is_inside(work->pane)) {
        work_jump(call->screen, work->pane);
        screen_go_to_editor(call->screen);
    }
    return true;
}

bool work_next_finding(struct screen *screen, int step)
{
    struct work *work = &screen->work;
    const struct editor *editor = &screen->session->document.editor;
    size_t *index = &work->panes[PANE_EVIDENCE].selected;
    work_refresh(screen);
    size_t count = work->findings.count;
    const struct evidence_line *now = work_selected_finding(work);
    if (!now)
        return false;
    bool there = editor_place(editor, now->line, now->column) == editor->cursor;
    for (size_t i = there; i < count + there; i++) {
        size_t next = (*index + (step > 0 ? i : count - i)) % count;
        if (work->findings.items[next].line > 0) {
            *index = next;
            work_jump(screen, PANE_EVIDENCE);
            return true;
        }
    }
    return false;
}

void work_free(struct work *work)
{
    for (enum pane pane = 0; pane < PANE_COUNT; pane++)
        pager_free(&work->panes[pane]);
    free(work->findings.items);
    source_pane_free(&work->source);
    for (enum inside inside = 0; inside < INSIDE_COUNT; inside++)
        free(work->spans[inside].items);
}

const struct view work_view = {.place = PLACE_PANE,
                               .draw = work_draw,
                               .pager = pager,
                               .moved = moved,
                               .next_pane = next_pane,
                               .choose = choose};
