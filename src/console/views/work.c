#include "console/views/work.h"

#include <stdlib.h>

#include "base/text.h"
#include "console/screen/screen.h"
#include "console/views/strip.h"

#define SIDE_WIDTH_MOST 90

static const char *const pane_names[PANE_COUNT] = {"evidence", "output", "rule"};

void work_init(struct work *work)
{
    *work = (struct work){.in_editor = true, .explained = SIZE_MAX};
    work->panes[PANE_EVIDENCE] = (struct pager){.selects = true, .hang = EVIDENCE_HANG};
}

static const struct finding *selected(const struct work *work)
{
    size_t index = work->panes[PANE_EVIDENCE].selected;
    return index < work->findings.count ? &work->findings.items[index] : NULL;
}

/* The pane with the news comes forward when the kind of news changes. Until then, the user's choice
 * of pane stands. */
static void suggest_pane(struct work *work, const struct live_run *run)
{
    const struct result *first = &run->peel.steps[0];
    if (first->verdict == VERDICT_INVALID || (!run->peel.step_count && !*run->failure.message))
        return;
    const struct finding *top = work->findings.count ? work->findings.items : NULL;
    enum pane pane = top && top->kind != FINDING_QUIET ? PANE_EVIDENCE : PANE_OUTPUT;
    if (pane != work->suggested && work->in_editor)
        work->pane = pane;
    work->suggested = pane;
}

static void refresh_panes(struct screen *screen)
{
    struct work *work = &screen->work;
    const struct live_run *run = &screen->session->run;
    struct buf text = {0};
    if (work->version != run->version) {
        for (enum pane pane = 0; work->stamp != run->stamp && pane < PANE_COUNT; pane++)
            pager_rewind(&work->panes[pane]);
        work->version = run->version;
        work->stamp = run->stamp;
        work->explained = SIZE_MAX;
        pane_evidence(&text, &work->findings, run);
        pager_set(&work->panes[PANE_EVIDENCE], &text);
        pane_output(&text, run);
        pager_set(&work->panes[PANE_OUTPUT], &text);
        suggest_pane(work, run);
    }
    if (work->explained != work->panes[PANE_EVIDENCE].selected) {
        work->explained = work->panes[PANE_EVIDENCE].selected;
        pane_rule(&text, selected(work), screen->session->request.policy);
        pager_set(&work->panes[PANE_RULE], &text);
        pager_rewind(&work->panes[PANE_RULE]);
    }
}

/* Returns the finding on the cursor's line, if any. */
static const struct finding *draw_editor(struct screen *screen, struct area area,
                                         struct pen *cursor)
{
    struct work *work = &screen->work;
    const struct document *document = &screen->session->document;
    const struct editor *editor = &document->editor;
    /* A stale finding may point at other text. */
    const struct findings none = {0};
    const struct findings *findings = session_is_stale(screen->session) ? &none : &work->findings;
    int line = editor_line_of(editor, editor->cursor);
    size_t start = editor_line_start(editor, editor->cursor);

    struct pen heading = paint_heading(&area);
    pen_right(&heading, A_DIM, " %d:%zu ", line,
              1 + utf8_length(document_text(document) + start, editor->cursor - start));
    paint_label(&heading, document_name(document), true, work->in_editor);
    if (document->path && document_is_modified(document))
        pen_printf(&heading, A_NORMAL, " modified: ^X^S saves ");
    if (editor->selecting)
        pen_printf(&heading, A_NORMAL, " selecting ");
    struct pen place = code_draw(&work->code, editor, findings, area);
    if (work->in_editor)
        *cursor = place;
    if (editor->text.len == 0)
        pen_printf(&place, A_DIM, "Type or paste Python. F6 has the corpus, F7 your history.");
    return findings_on_line(findings, line);
}

/* With `tabs`, its heading names the other panes too. */
static void draw_pane(struct screen *screen, enum pane pane, struct area area, bool tabs)
{
    struct work *work = &screen->work;
    const struct session *session = screen->session;
    bool focused = !work->in_editor && work->pane == pane;
    struct pen heading = paint_heading(&area);
    for (enum pane other = 0; other < PANE_COUNT; other++)
        if (tabs || other == pane)
            paint_label(&heading, pane_names[other], other == pane, other == pane && focused);
    pager_draw(&work->panes[pane], area, &heading, focused, buf_text(&screen->search));
    struct pen pen = pen_at(area, 0);
    if (pane == PANE_EVIDENCE && !work->findings.count && session->run.peel.step_count)
        pen_printf(&pen, A_DIM, " No layer refused anything, and no decoy was reached.");
    for (int row = 0;
         pane != PANE_RULE && !focused && session_is_stale(session) && row < area.height; row++)
        mvchgat(area.top + row, area.left, area.width, A_DIM, 0, NULL);
}

static const char *draw(struct screen *screen, struct area area, struct pen *cursor)
{
    struct work *work = &screen->work;
    const struct finding *finding;
    refresh_panes(screen);
    if (area.width >= VIEW_WIDE) {
        int side = area.width / 2 < SIDE_WIDTH_MOST ? area.width / 2 : SIDE_WIDTH_MOST;
        struct area left = area_take_left(&area, area.width - side + 1);
        finding = draw_editor(screen, area_take_top(&left, left.height * 3 / 5), cursor);
        draw_pane(screen, PANE_OUTPUT, left, false);
        strip_draw(screen->session, area_take_top(&area, STRIP_ROWS_DOWN));
        draw_pane(screen, PANE_EVIDENCE, area_take_top(&area, area.height - left.height), false);
        draw_pane(screen, PANE_RULE, area, false);
    } else {
        /* The part that has the keyboard gets more of the room. */
        int rows = area.height - STRIP_ROWS_ACROSS;
        int editor_rows = work->in_editor ? (rows + 1) / 2 : rows / 3;
        finding = draw_editor(screen, area_take_top(&area, editor_rows), cursor);
        strip_draw(screen->session, area_take_top(&area, STRIP_ROWS_ACROSS));
        draw_pane(screen, work->pane, area, true);
    }
    if (!work->in_editor)
        finding = work->pane == PANE_EVIDENCE ? selected(work) : NULL;
    return finding ? finding->hint : NULL;
}

static struct pager *pager(struct screen *screen)
{
    refresh_panes(screen);
    return &screen->work.panes[screen->work.pane];
}

static void jump_to_finding(struct screen *screen)
{
    struct editor *editor = &screen->session->document.editor;
    const struct finding *finding = selected(&screen->work);
    if (finding && finding->line > 0) {
        editor->selecting = false;
        editing_jump(editor, editor_place(editor, finding->line, finding->column));
    }
}

static void moved(struct screen *screen)
{
    if (screen->work.pane == PANE_EVIDENCE)
        jump_to_finding(screen);
}

void work_focus(struct screen *screen, enum pane pane)
{
    refresh_panes(screen);
    screen->work.in_editor = false;
    screen->work.pane = pane;
}

/* The editor is one more stop on the round, before the first pane. */
static void next_pane(struct screen *screen, int step)
{
    struct work *work = &screen->work;
    int next = work->in_editor ? (step > 0 ? 0 : PANE_COUNT - 1) : (int)work->pane + step;
    if (next >= 0 && next < PANE_COUNT) {
        work_focus(screen, (enum pane)next);
    } else {
        work->in_editor = true;
        work->pane = work->suggested;
    }
}

static bool choose(struct invocation *call)
{
    struct work *work = &call->screen->work;
    if (work->pane == PANE_EVIDENCE && !work->in_editor) {
        jump_to_finding(call->screen);
        work->pane = PANE_RULE;
    } else if (work->pane == PANE_RULE) {
        work->pane = PANE_EVIDENCE;
    }
    return true;
}

bool work_next_finding(struct screen *screen, int step)
{
    struct work *work = &screen->work;
    const struct editor *editor = &screen->session->document.editor;
    size_t *index = &work->panes[PANE_EVIDENCE].selected;
    refresh_panes(screen);
    size_t count = work->findings.count;
    const struct finding *now = selected(work);
    if (!now)
        return false;
    bool there = editor_place(editor, now->line, now->column) == editor->cursor;
    for (size_t i = there; i < count + there; i++) {
        size_t next = (*index + (step > 0 ? i : count - i)) % count;
        if (work->findings.items[next].line > 0) {
            *index = next;
            jump_to_finding(screen);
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
    code_free(&work->code);
}

const struct view work_view = {.place = PLACE_PANE,
                               .draw = draw,
                               .pager = pager,
                               .moved = moved,
                               .next_pane = next_pane,
                               .choose = choose};
