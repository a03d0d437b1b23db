#include "console/views/work.h"

#include <stdlib.h>

#include "console/screen/screen.h"
#include "console/views/work_draw.h"
#include "console/views/work_panes.h"

/* As wide as style_label makes a label. */
#define LABEL_HANG 9

const char *const pane_names[PANE_COUNT] = {"evidence", "output",   "rule",  "trace",
                                            "tree",     "bytecode", "input", "level"};

void work_init(struct work *work)
{
    *work = (struct work){.in_editor = true,
                          .under_editor = PANE_OUTPUT,
                          .under_evidence = PANE_RULE,
                          .input.is_plain = true,
                          .insight_version = UINT64_MAX};
    work->panes[PANE_EVIDENCE] = (struct pager){.selects = true, .hang = EVIDENCE_HANG};
    work->panes[PANE_TRACE] = (struct pager){.selects = true, .hang = TRACE_HANG};
    work->panes[PANE_LEVEL] = (struct pager){.hang = LABEL_HANG};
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
    return &screen->work.panes[screen->work.pane];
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
}

/* The editor is one more stop on the round, before the first pane. */
static void next_pane(struct screen *screen, int step)
{
    struct work *work = &screen->work;
    int count = screen->session->play.level ? PANE_COUNT : PANE_LEVEL;
    int next = work->in_editor ? (step > 0 ? 0 : count - 1) : (int)work->pane + step;
    if (next >= 0 && next < count) {
        work_focus(screen, (enum pane)next);
        return;
    }
    work->in_editor = true;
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
    const struct finding *now = work_selected_finding(work);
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
    for (enum inside inside = 0; inside < INSIDE_COUNT; inside++)
        free(work->spans[inside].items);
}

const struct view work_view = {.place = PLACE_PANE,
                               .draw = work_draw,
                               .pager = pager,
                               .moved = moved,
                               .next_pane = next_pane,
                               .choose = choose};
