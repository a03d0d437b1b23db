#include "console/views/work_draw.h"

#include <string.h>

#include "base/text.h"
#include "console/edit/stand_in.h"
#include "console/screen/screen.h"
#include "console/views/strip.h"
#include "console/views/work_panes.h"

#define SIDE_WIDTH_MOST 90
#define JAIL_EDITOR_ROWS 5
/* That a heading keeps for such as " 12-20 of 48 ". */
#define POSITION_WIDTH 13
/* In the place of a pane. */
#define EDITOR (-1)

#define PANES_ALL ((1U << PANE_COUNT) - 1)
#define PANES_UNDER_EDITOR (1U << PANE_OUTPUT | 1U << PANE_INPUT | 1U << PANE_SESSION)
#define PANES_UNDER_EVIDENCE (PANES_ALL & ~PANES_UNDER_EDITOR & ~(1U << PANE_EVIDENCE))

static const struct findings no_findings;

bool work_is_on_show(const struct work *work, enum pane pane)
{
    return COLS < VIEW_WIDE ? pane == work->pane
                            : pane == PANE_EVIDENCE || pane == work->under_editor ||
                                  pane == work->under_evidence;
}

static void point_at_text(struct screen *screen, struct pointing at, int pane)
{
    struct document *document = &screen->session->document;
    struct editor *editor = pane == EDITOR ? &document->editor : &document->input;
    struct code_view *view = pane == EDITOR ? &screen->work.code : &screen->work.input;
    if (at.gesture == GESTURE_WHEEL_UP || at.gesture == GESTURE_WHEEL_DOWN) {
        code_scroll(view, editor, (at.gesture == GESTURE_WHEEL_UP ? -1 : 1) * MOUSE_WHEEL_ROWS);
        return;
    }
    if (pane == EDITOR)
        screen_go_to_editor(screen);
    else
        work_focus(screen, PANE_INPUT);
    editor->mark = editor->selecting ? editor->mark : editor->cursor;
    editor->selecting = at.gesture == GESTURE_DRAG;
    editing_jump(editor, code_place_at(view, editor, at.row, at.column));
}

static void point_at_pane(struct screen *screen, struct pointing at, int pane)
{
    struct work *work = &screen->work;
    bool had_keyboard = !work->in_editor && (int)work->pane == pane;
    if (at.gesture == GESTURE_DRAG)
        return;
    if (at.gesture == GESTURE_CLICK)
        work_focus(screen, (enum pane)pane);
    if (mouse_on_pager(&work->panes[pane], at) && had_keyboard)
        screen_perform(screen, action_named("choose"));
    else if (had_keyboard || at.gesture == GESTURE_CLICK)
        work_jump(screen, (enum pane)pane);
}

/* Of the selection, or else of all but the last line's end, as a jail that reads a line has it. */
static void draw_length(struct pen *heading, const struct editor *editor, const char *line_end)
{
    const char *text = buf_text(&editor->text);
    size_t from;
    size_t to;
    editing_selection(editor, &from, &to);
    if (from == to) {
        from = 0;
        to = editor->text.len - text_ends_with(text, "\n");
        to -= to > 0 && text[to - 1] == '\r';
    }
    size_t returns = line_end && strlen(line_end) > 1
                         ? (size_t)(editor_line_of(editor, to) - editor_line_of(editor, from))
                         : 0;
    size_t characters = utf8_length(text + from, to - from) + returns;
    /* A stand-in takes four bytes of the text, and is one. */
    size_t bytes = to - from + returns - 3 * stand_ins_count(text + from, to - from);
    pen_right(heading, A_DIM, " %zu char%s, %zu byte%s ", characters, text_plural(characters),
              bytes, text_plural(bytes));
}

/* Returns the finding on the cursor's line, if any. */
static const struct evidence_line *draw_editor(struct screen *screen, struct area area,
                                               struct pen *cursor)
{
    struct work *work = &screen->work;
    struct document *document = &screen->session->document;
    struct editor *editor = &document->editor;
    /* A stale finding may point at other text. */
    const struct findings *findings =
        session_is_stale(screen->session) ? &no_findings : &work->findings;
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
    heading.end--;
    draw_length(&heading, editor, document->line_end);
    if (work->in_editor ||
        !work_selected_code(screen, work->pane, &work->code.lit_from, &work->code.lit_to))
        work->code.lit_to = 0;
    struct pen place = code_draw(&work->code, editor, findings, area);
    mouse_region(screen, area, point_at_text, EDITOR);
    if (work->in_editor)
        *cursor = place;
    if (editor->text.len == 0)
        pen_printf(&place, A_DIM, "Type or paste %s. %s",
                   document->is_text ? "the target's input" : "Python",
                   screen->session->play.level ? ":hint gives a hint."
                                               : "F6 has the corpus, F7 your history.");
    return findings_on_line(findings, line);
}

static void draw_input(struct screen *screen, struct area area, struct pen *heading,
                       struct pen *cursor)
{
    struct session *session = screen->session;
    struct editor *input = &session->document.input;
    struct pen place = code_draw(&screen->work.input, input, &no_findings, area);
    mouse_region(screen, area, point_at_text, PANE_INPUT);
    if (screen_place(screen) == PLACE_INPUT)
        *cursor = place;
    size_t other = json_string_length(json_object_get(session->run.snippet.input, "stdin"));
    if (input->text.len)
        draw_length(heading, input, NULL);
    else if (other && !session_is_stale(session))
        pen_printf(&place, A_DIM, "It reads %zu byte%s of a flag or a header, unless you type.",
                   other, text_plural(other));
    else
        pen_printf(&place, A_DIM, "What you type here is its standard input.");
}

/* Those of `group` that the defence has and that fit. The least used give way first. */
static unsigned choose_labels(const struct session *session, enum pane shown, unsigned group,
                              int room)
{
    static const enum pane spared[] = {PANE_BYTECODE, PANE_TREE, PANE_RULE, PANE_TRACE};
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        group &= work_has_pane(session, pane) ? PANES_ALL : ~(1U << pane);
        room -= group & 1U << pane ? (int)strlen(work_pane_name(session, pane)) + 2 : 0;
    }
    for (size_t i = 0; room < 0 && i < ARRAY_LEN(spared); i++) {
        if (spared[i] != shown && group & 1U << spared[i]) {
            group &= ~(1U << spared[i]);
            room += (int)strlen(work_pane_name(session, spared[i])) + 2;
        }
    }
    return group;
}

static void draw_labels(struct screen *screen, struct pen *heading, enum pane pane, unsigned group,
                        bool focused)
{
    group = choose_labels(screen->session, pane, group,
                          heading->end - heading->column - POSITION_WIDTH);
    for (enum pane other = 0; other < PANE_COUNT; other++) {
        struct pen start = *heading;
        const char *name = work_pane_name(screen->session, other);
        if (!(group & 1U << other))
            continue;
        paint_label(heading, name, other == pane, other == pane && focused);
        mouse_button(screen, mouse_area(start, *heading), name);
    }
}

/* Its heading names those of `group`, as bits. Returns a hint for the message line, or NULL. */
static const char *draw_pane(struct screen *screen, enum pane pane, unsigned group,
                             struct area area, struct pen *cursor)
{
    struct work *work = &screen->work;
    const struct live_run *run = work_shown_run(screen);
    bool focused = !work->in_editor && work->pane == pane;
    struct pen heading = paint_heading(&area);
    draw_labels(screen, &heading, pane, group, focused);
    if (pane == PANE_SESSION)
        return dialogue_pane_draw(screen, area, &heading, cursor);
    if (pane == PANE_INPUT) {
        draw_input(screen, area, &heading, cursor);
        return NULL;
    }
    if (pane == PANE_OUTPUT || pane == PANE_EVIDENCE)
        pager_fold(&work->panes[pane], focused ? 0 : area.height,
                   pane == PANE_OUTPUT ? "M-o" : "M-e");
    pager_draw(&work->panes[pane], area, &heading, focused, buf_text(&screen->search));
    mouse_region(screen, area, point_at_pane, (int)pane);
    struct pen pen = pen_at(area, 0);
    if (pane == PANE_EVIDENCE && !work->findings.count && run->peel.step_count)
        pen_printf(&pen, A_DIM, " No layer refused anything, and no decoy was reached%s.",
                   run->finished || !work_shows_dialogue(screen) ? "" : " so far");
    if (pane == PANE_SOURCE && !work->source.file)
        pen_printf(&pen, A_DIM, " :source FILE shows one of the target's files.");
    for (int row = 0; !focused && work_is_stale(screen, pane) && row < area.height; row++)
        mvchgat(area.top + row, area.left, area.width, A_DIM, 0, NULL);
    return NULL;
}

/* On a narrow screen. The part that has the keyboard gets more of the room. A level needs it to be
 * read, and so does a jail's source beside an input of a line or two. */
static int editor_rows(struct screen *screen, struct area area)
{
    struct work *work = &screen->work;
    const struct document *document = &screen->session->document;
    int rows = area.height - STRIP_ROWS_ACROSS;
    bool reads_level = work->pane == PANE_SOURCE && screen->session->play.level;
    int most = work->in_editor && !reads_level ? (rows + 1) / 2 : rows / 3;
    if (!document->is_bytes)
        return most;
    int least = work->pane == PANE_SESSION ? 2 : JAIL_EDITOR_ROWS;
    int wanted = work->pane == PANE_SESSION
                     ? 0
                     : 2 + code_rows(&work->code, &document->editor, area.width, most);
    wanted = wanted > least ? wanted : least;
    return wanted < most ? wanted : most;
}

const char *work_draw(struct screen *screen, struct area area, struct pen *cursor)
{
    struct work *work = &screen->work;
    const struct evidence_line *finding;
    const char *hint;
    work_refresh(screen);
    if (area.width >= VIEW_WIDE) {
        int side = area.width / 2 < SIDE_WIDTH_MOST ? area.width / 2 : SIDE_WIDTH_MOST;
        struct area left = area_take_left(&area, area.width - side + 1);
        int fifths = work->under_editor == PANE_SESSION ? 1 : 3;
        finding = draw_editor(screen, area_take_top(&left, left.height * fifths / 5), cursor);
        hint = draw_pane(screen, work->under_editor, PANES_UNDER_EDITOR, left, cursor);
        strip_draw_wide(screen, &area);
        /* A rule is short, and the others are long. */
        int rows = work->under_evidence == PANE_RULE && fifths > 1 ? area.height - left.height
                                                                   : area.height / 4;
        draw_pane(screen, PANE_EVIDENCE, 1U << PANE_EVIDENCE,
                  area_take_top(&area, rows > 2 ? rows : 2), cursor);
        draw_pane(screen, work->under_evidence, PANES_UNDER_EVIDENCE, area, cursor);
    } else {
        finding = draw_editor(screen, area_take_top(&area, editor_rows(screen, area)), cursor);
        strip_draw_narrow(screen, &area);
        hint = draw_pane(screen, work->pane, PANES_ALL, area, cursor);
    }
    if (!work->in_editor)
        finding = work->pane == PANE_EVIDENCE ? work_selected_finding(work) : NULL;
    return finding && !screen->session->play.level ? finding->hint : hint;
}
