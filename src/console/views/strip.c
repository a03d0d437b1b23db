#include "console/views/strip.h"

#include <ctype.h>
#include <string.h>

#include "console/edit/glyph.h"
#include "console/jail/last_words.h"
#include "console/screen/screen.h"
#include "console/views/work_panes.h"
#include "render/result/result_text.h"

#define CELL_LEAST ((int)sizeof "F3 landlock")
/* With its heading, and with room for what a jail said. */
#define PANE_LEAST_ROWS 4

struct cell {
    const char *state;
    enum tone tone;
    const struct event *event; /* or NULL */
    enum layer layer;
};

static const struct event *first_event(const struct result *result, enum layer layer,
                                       enum action action)
{
    for (size_t i = 0; i < result->event_count; i++)
        if (rule_layer(result->events[i].rule) == layer && result->events[i].action == action)
            return &result->events[i];
    return NULL;
}

static struct cell cell_of(const struct screen *screen, enum layer layer)
{
    const struct session *session = screen->session;
    const struct live_run *run = work_shown_run(screen);
    const struct peel *peel = &run->peel;
    bool observes = session->setup.settings.observe & LAYER_BIT(layer);
    enum layer_state state = peel->steps[0].layers[layer];
    if (session->setup.settings.off & LAYER_BIT(layer))
        return (struct cell){.state = "off", .tone = TONE_FAINT};
    if (peel->step_count == 0 || state == STATE_OFF)
        return (struct cell){.state = observes ? "observing" : "on", .tone = TONE_FAINT};
    if (state == STATE_ABSENT && peel_last(peel)->layers[layer] == STATE_ABSENT)
        return (struct cell){.state = "absent", .tone = TONE_FAINT};
    const struct event *newest =
        work_shows_dialogue(screen) ? dialogue_newest_refusal(&session->dialogue) : NULL;
    if (newest && rule_layer(newest->rule) == layer)
        return (struct cell){.state = "BLOCKED", .tone = TONE_WARN, .event = newest};
    for (size_t i = 0; i < peel->step_count; i++) {
        const struct result *step = &peel->steps[i];
        if (step->layers[layer] == STATE_BLOCKED)
            return (struct cell){.state = i ? "would block" : "BLOCKED",
                                 .tone = i ? TONE_INFO : TONE_WARN,
                                 .event = first_event(step, layer, ACTION_DENIED)};
        if (step->layers[layer] == STATE_OBSERVED)
            return (struct cell){.state = "observed",
                                 .tone = TONE_INFO,
                                 .event = first_event(step, layer, ACTION_OBSERVED)};
    }
    if (work_shows_dialogue(screen) && !run->finished)
        return (struct cell){.state = "on", .tone = TONE_FAINT};
    if (state == STATE_PASSED)
        return (struct cell){.state = observes ? "observing" : "passed", .tone = TONE_GOOD};
    if (run->finished && !peel->partial && peel_last(peel)->layers[layer] == STATE_PASSED)
        return (struct cell){.state = "would pass", .tone = TONE_PLAIN};
    return (struct cell){.state = "not reached", .tone = TONE_FAINT};
}

static void name_verdict(struct buf *out, enum verdict verdict, unsigned breaches)
{
    for (const char *at = verdict_names[verdict]; *at; at++)
        buf_putc(out, (char)(verdict == VERDICT_INVALID ? *at : toupper(*at)));
    const char *separator = " (";
    for (enum breach_kind kind = 0; kind < BREACH_COUNT; kind++) {
        if (breaches & 1U << kind) {
            buf_printf(out, "%s%s", separator, breach_names[kind]);
            separator = ", ";
        }
    }
    buf_puts(out, breaches ? ")" : "");
}

static void draw_headline(const struct result *result, struct pen *pen, bool stale)
{
    const struct event *denial = result_first_denial(result);
    bool quiet = stale || result->verdict == VERDICT_INVALID;
    struct buf text = {0};
    name_verdict(&text, result->verdict, result_breach_set(result));
    if (denial && result->verdict == VERDICT_BLOCKED)
        buf_printf(&text, " by %s%s", layer_names[rule_layer(denial->rule)],
                   rule_is_reported(denial->rule) ? " (reported)" : "");
    pen_printf(pen,
               quiet ? A_DIM : A_BOLD | A_REVERSE | paint_tone(text_verdict_tone(result->verdict)),
               " %s%s ", stale ? "stale: " : "", text.data);
    buf_free(&text);
    if (result->timed_out)
        pen_printf(pen, quiet ? A_DIM : A_NORMAL, " timed out ");
    else if (result->executed && result->exit_code > 0 && !denial)
        pen_printf(pen, quiet ? A_DIM : A_NORMAL, " exit code %d ", result->exit_code);
    if (result->note_count)
        pen_printf(pen, quiet ? A_DIM : paint_tone(TONE_WARN), " note: %s ",
                   note_names[result->notes[0].kind]);
}

static void draw_peel_end(const struct live_run *run, struct pen *pen)
{
    const struct peel *peel = &run->peel;
    struct buf end = {0};
    name_verdict(&end, peel->end, peel->breaches);
    if (result_first_remark(peel_last(peel)))
        buf_printf(&end, ", with a note");
    if (!run->finished)
        pen_right(pen, A_DIM, " %s ", run->job ? "peeling" : "peel stopped");
    else if (peel_is_escape(peel))
        pen_right(pen, paint_tone(TONE_BAD), " with every layer on ");
    else if (peel->stop == PEEL_AT_RLIMIT)
        pen_right(pen, A_DIM, " :peel lifts rlimit too ");
    else if (peel->partial)
        pen_right(pen, A_DIM, " partial: %s ",
                  peel->stop == PEEL_REFUSED_AGAIN ? "refused again" : "reduced cell");
    else if (peel->chain_length)
        pen_right(pen, paint_tone(text_verdict_tone(peel->end)), " all peeled: %s ", end.data);
    buf_free(&end);
}

/* Until it has ended, that nothing was seen is no verdict. */
static void draw_dialogue_verdict(const struct session *session, struct pen pen)
{
    const struct live_run *run = &session->dialogue.run;
    bool stale = dialogue_is_stale(session);
    pen_printf(&pen, A_BOLD, " session: ");
    if (*run->failure.message)
        pen_printf(&pen, A_REVERSE | paint_tone(TONE_BAD), " CANNOT RUN ");
    else if (run->finished || run->peel.breaches || run->peel.chain_length)
        draw_headline(&run->peel.steps[0], &pen, stale);
    else
        pen_printf(&pen, A_DIM, "%s%s ", stale ? "stale: " : "",
                   run->peel.step_count ? "no breach so far" : "no verdict yet");
    pen_right(&pen, run->job ? paint_tone(TONE_INFO) : A_DIM, " %s ",
              run->job        ? "going on"
              : run->finished ? "ended"
                              : "stopped");
}

static void draw_verdict(const struct session *session, struct pen pen)
{
    const struct live_run *run = &session->run;
    bool stale = session_is_stale(session);
    bool coming = run->job || session->pacing.run_at;
    if (run->peel.step_count)
        draw_headline(&run->peel.steps[0], &pen, stale);
    else if (*run->failure.message)
        pen_printf(&pen, stale ? A_DIM : A_REVERSE | paint_tone(TONE_BAD), " %sCANNOT RUN ",
                   stale ? "stale: " : "");
    else
        pen_printf(&pen, A_DIM, " no verdict yet ");

    if (run->peel.step_count && !stale)
        draw_peel_end(run, &pen);
    else if (run->job)
        pen_right(&pen, A_DIM, " running ");
    else if (!coming && !document_is_blank(&session->document))
        pen_right(&pen, A_DIM, " ^R runs it ");
}

/* Equal widths, but that a long rule id takes what it needs from the others. */
static void share_width(const struct cell *cells, int count, int room, int *widths)
{
    for (int i = 0; i < count; i++) {
        int wanted = cells[i].event ? (int)strlen(rule_ids[cells[i].event->rule]) + 2 : 0;
        widths[i] = wanted > CELL_LEAST ? wanted : CELL_LEAST;
        room -= widths[i];
    }
    while (room != 0) {
        int step = room > 0 ? 1 : -1;
        int *pick = widths;
        for (int *width = widths; width < widths + count; width++)
            pick = *width * step < *pick * step ? width : pick;
        *pick += step;
        room -= step;
    }
}

/* The pens are for its name, its state and its rule. */
static void draw_cell(struct screen *screen, const struct cell *cell, struct pen pens[3])
{
    bool stale = work_is_stale(screen, PANE_EVIDENCE);
    struct pen start = pens[0];
    pen_printf(&pens[0], paint_tone(TONE_INFO), "F%d ", cell->layer + 1);
    pen_printf(&pens[0], A_BOLD, "%s", layer_names[cell->layer]);
    mouse_button(screen, mouse_area(start, pens[0]), layer_names[cell->layer]);
    pen_printf(&pens[1], stale ? A_DIM : paint_tone(cell->tone), "%s", cell->state);
    const char *rule = cell->event ? rule_ids[cell->event->rule] : "";
    if ((int)strlen(rule) > pens[2].end - pens[2].column)
        pen_right(&pens[2], A_DIM, "%s", paint_mark(MARK_MORE_RIGHT));
    pen_printf(&pens[2], stale ? A_DIM : A_NORMAL, "%s", rule);
}

static void draw_down(struct screen *screen, const struct cell *cells, int count, struct area *area)
{
    for (int i = 0; i < count; i++) {
        struct pen pen = pen_at(area_take_top(area, 1), 0);
        struct pen pens[3] = {pen, pen, pen};
        for (int part = 0; part < 3; part++)
            pens[part].column += 1 + part * (CELL_LEAST + 2);
        draw_cell(screen, &cells[i], pens);
        const struct event *event = cells[i].event;
        if (event && event->script_file)
            pen_printf(&pens[2], A_DIM, " at %s:%d", event->script_file, event->script_line);
    }
}

static void draw_across(struct screen *screen, const struct cell *cells, int count,
                        struct area area)
{
    int widths[LAYER_COUNT] = {0};
    share_width(cells, count, area.width, widths);
    for (int i = 0, left = area.left + 1; i < count; left += widths[i++]) {
        struct pen pens[3];
        for (int part = 0; part < 3; part++)
            pens[part] = (struct pen){area.top + part, left, left + widths[i] - 1};
        draw_cell(screen, &cells[i], pens);
    }
}

/* Draws the verdict, and returns how many cells there are for the layers that are not `hidden`. */
static int begin_strip(struct screen *screen, struct area *area, unsigned hidden,
                       struct cell *cells)
{
    int count = 0;
    (work_shows_dialogue(screen) ? draw_dialogue_verdict : draw_verdict)(screen->session,
                                                                         paint_heading(area));
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!(hidden & LAYER_BIT(layer))) {
            cells[count] = cell_of(screen, layer);
            cells[count++].layer = layer;
        }
    }
    return count;
}

void strip_draw_wide(struct screen *screen, struct area *area)
{
    struct cell cells[LAYER_COUNT];
    draw_down(screen, cells, begin_strip(screen, area, 0, cells), area);
}

static void draw_last_words(struct screen *screen, struct area *area)
{
    struct last_words words[LAST_WORDS_LIMIT];
    size_t count = last_words_of(&work_shown_run(screen)->peel.steps[0], words);
    for (size_t i = 0; i < count; i++) {
        struct pen pen = pen_at(area_take_top(area, 1), 0);
        pen_printf(&pen, A_BOLD, " %-*s", CELL_LEAST + 2, words[i].stream);
        if (glyph_fit(words[i].text, words[i].len, pen.end - pen.column) < words[i].len)
            pen_right(&pen, A_DIM, "%s", paint_mark(MARK_MORE_RIGHT));
        pen_write(&pen, work_is_stale(screen, PANE_EVIDENCE) ? A_DIM : A_NORMAL, words[i].text,
                  words[i].len);
    }
}

void strip_draw_narrow(struct screen *screen, struct area *area)
{
    const struct work *work = &screen->work;
    struct cell cells[LAYER_COUNT];
    int count =
        begin_strip(screen, area, work->absent & ~screen->session->setup.settings.off, cells);
    if (count < STRIP_ROWS_ACROSS)
        draw_down(screen, cells, count, area);
    else
        draw_across(screen, cells, count, area_take_top(area, STRIP_ROWS_ACROSS - 1));
    if (work->pane != PANE_OUTPUT && work->pane != PANE_SESSION && area->height > PANE_LEAST_ROWS)
        draw_last_words(screen, area);
}
