#include "console/views/browser.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "console/actions/cases.h"
#include "console/actions/files.h"
#include "console/screen/screen.h"
#include "console/session/attempts.h"
#include "console/session/matrix.h"
#include "policy/defence.h"
#include "render/corpus/corpus_text.h"

#define LIST_WIDTH_MOST 96

static const struct style style = {.colour = true};

static bool is_corpus(const struct screen *screen)
{
    return screen->view == &corpus_view;
}

static struct browser *browser_of(struct screen *screen)
{
    return is_corpus(screen) ? &screen->corpus : &screen->history;
}

static void preview_case(struct buf *out, const struct session *session, size_t index)
{
    const struct payload *payload = &session->corpus.loaded.cases[index];
    style_printf(out, style, TONE_STRONG, "%s\n", payload->title ? payload->title : payload->id);
    style_printf(out, style, TONE_FAINT, "%s, %s%s%s, profile %s\n", payload->id,
                 class_names[payload->class], payload->severity ? ", " : "",
                 payload->severity ? severity_names[payload->severity] : "",
                 payload->profile ? payload->profile : POLICY_DEFAULT_PROFILE);
    if (index < session->corpus.replay.count &&
        session->corpus.replay.cases[index].status != REPLAY_PASSED)
        text_replay_case(out, style, &session->corpus.replay.cases[index]);
    style_block(out, "  ", payload->snippet.text + payload->body_at,
                payload->snippet.len - payload->body_at);
    buf_putc(out, '\n');
    for (size_t i = 0; i < payload->expectation_count; i++) {
        style_printf(out, style, TONE_INFO, "%s: ", payload->expectations[i].rules);
        outcome_describe(out, &payload->expectations[i].outcome);
        buf_putc(out, '\n');
    }
}

static void preview_attempt(struct buf *out, const json_t *attempt)
{
    const char *code = json_text_at(attempt, "code");
    if (*json_text_at(attempt, "outcome")) {
        style_printf(out, style, TONE_STRONG, "%s\n", json_text_at(attempt, "outcome"));
        style_printf(out, style, TONE_FAINT, "under %s\n", json_text_at(attempt, "under"));
    }
    style_block(out, "  ", code, strlen(code));
}

static void make_list(struct screen *screen, struct browser *browser)
{
    const struct session *session = screen->session;
    const char *words = buf_text(&browser->filter);
    size_t total =
        is_corpus(screen) ? session->corpus.loaded.count : json_array_size(browser->attempts);
    struct buf text = {0};
    browser->count = 0;
    /* Two rounds, so that the attacks come before the ordinary programs. */
    for (size_t turn = 0; turn < 2 * total; turn++) {
        size_t i = turn < total ? turn : turn - total;
        const json_t *attempt = json_array_get(browser->attempts, i);
        if ((turn >= total) !=
            (!attempt && session->corpus.loaded.cases[i].class == CLASS_ORDINARY))
            continue;
        if (attempt ? !attempt_matches(attempt, words)
                    : !matrix_matches(&session->corpus, &session->play, i, words))
            continue;
        *ARRAY_PUSH(browser->items, browser->count) = i;
        if (attempt)
            attempt_row(&text, style, i + 1, attempt);
        else
            matrix_row(&text, session->front.style, &session->corpus, session->setup.base, i,
                       browser->width);
    }
    pager_set(&browser->list, &text);
}

/* Brings both pagers up to date. */
static struct browser *update(struct screen *screen)
{
    struct session *session = screen->session;
    struct browser *browser = browser_of(screen);
    if (is_corpus(screen) && browser->version != session->corpus.version + session->setup.changes)
        session_corpus_load(&session->corpus, IGNORE_ERROR);
    if (!browser->current || browser->version != session->corpus.version + session->setup.changes) {
        make_list(screen, browser);
        browser->current = true;
        browser->version = session->corpus.version + session->setup.changes;
        browser->previewed = SIZE_MAX;
    }
    if (browser->previewed != browser->list.selected) {
        struct buf text = {0};
        size_t line = browser->previewed = browser->list.selected;
        if (line < browser->count && is_corpus(screen))
            preview_case(&text, session, browser->items[line]);
        else if (line < browser->count)
            preview_attempt(&text, json_array_get(browser->attempts, browser->items[line]));
        pager_set(&browser->preview, &text);
        pager_rewind(&browser->preview);
    }
    return browser;
}

static void point(struct screen *screen, struct pointing at, int in_preview)
{
    struct browser *browser = browser_of(screen);
    if (at.gesture == GESTURE_CLICK)
        browser->in_preview = in_preview;
    if (mouse_on_pager(in_preview ? &browser->preview : &browser->list, at))
        screen_perform(screen, action_named("choose"));
}

static void draw_list(struct screen *screen, struct browser *browser, struct area area)
{
    struct pen heading = paint_heading(&area);
    paint_label(&heading, is_corpus(screen) ? "corpus" : "history", true, !browser->in_preview);
    if (is_corpus(screen)) {
        const struct provenance *origin = &screen->session->setup.base->rules.origin;
        bool falls_back = origin->file && defence_of(screen->session->setup.base)->has_known_rules;
        struct pager titles = {.cuts = true};
        struct buf text = {0};
        pen_printf(&heading, A_NORMAL, " under %s%s%s ", origin->brief,
                   falls_back ? ", or else " : "",
                   falls_back ? matrix_rules(screen->session->setup.base) : "");
        matrix_heading(&text, screen->session->front.style, &screen->session->corpus,
                       browser->width);
        pager_set(&titles, &text);
        pager_draw(&titles, area_take_top(&area, 1), &heading, false, "");
        pager_free(&titles);
    }
    if (browser->filter.len)
        pen_printf(&heading, paint_tone(TONE_INFO), " matching \"%s\" ", browser->filter.data);
    pager_draw(&browser->list, area, &heading, true, buf_text(&browser->filter));
    mouse_region(screen, area, point, false);
    struct pen pen = pen_at(area, 0);
    if (browser->count == 0)
        pen_printf(&pen, A_DIM, " %s",
                   browser->filter.len ? "Nothing matches." : "There is nothing here yet.");
}

static const char *draw(struct screen *screen, struct area area, struct pen *cursor)
{
    (void)cursor;
    int width = area.width * 3 / 5 < LIST_WIDTH_MOST ? area.width * 3 / 5 : LIST_WIDTH_MOST;
    struct area list = area.width >= VIEW_WIDE ? area_take_left(&area, width)
                                               : area_take_top(&area, area.height * 3 / 5 + 1);
    struct browser *browser = browser_of(screen);
    browser->current &= browser->width == list.width - 1;
    browser->width = list.width - 1;
    draw_list(screen, update(screen), list);
    struct pen heading = paint_heading(&area);
    paint_label(&heading, is_corpus(screen) ? "case" : "attempt", true, browser->in_preview);
    pager_draw(&browser->preview, area, &heading, browser->in_preview, buf_text(&screen->search));
    mouse_region(screen, area, point, true);
    return is_corpus(screen) ? "1 marks the layer that blocks a case, 2 the next, and so on" : NULL;
}

static struct pager *pager(struct screen *screen)
{
    struct browser *browser = update(screen);
    return browser->in_preview ? &browser->preview : &browser->list;
}

static void moved(struct screen *screen)
{
    update(screen);
}

static void next_pane(struct screen *screen, int step)
{
    (void)step;
    browser_of(screen)->in_preview ^= true;
}

static bool choose(struct invocation *call)
{
    struct session *session = call->session;
    const struct browser *browser = update(call->screen);
    if (browser->count == 0)
        return FAIL(&call->error, "there is nothing to load");
    size_t index = browser->items[browser->list.selected];
    const json_t *attempt = json_array_get(browser->attempts, index);
    return attempt ? files_take(session, json_text_at(attempt, "code"), "From the history",
                                &call->error)
                   : cases_load(session, &session->corpus.loaded.cases[index], &call->error);
}

static bool narrow_down(struct screen *screen, const char *words)
{
    struct browser *browser = browser_of(screen);
    if (browser->in_preview)
        return false;
    if (strcmp(words, buf_text(&browser->filter)) != 0) {
        buf_truncate(&browser->filter, 0);
        buf_puts(&browser->filter, words);
        pager_rewind(&browser->list);
        browser->current = false;
    }
    return true;
}

bool browser_open(struct screen *screen, const struct view *view, const char *words,
                  struct error *error)
{
    if (view == &corpus_view && !session_corpus_load(&screen->session->corpus, error))
        return false;
    screen->view = view;
    struct browser *browser = browser_of(screen);
    if (view == &history_view) {
        storage_record(&screen->session->storage);
        json_decref(browser->attempts);
        browser->attempts = attempts_read();
        pager_rewind(&browser->list);
    }
    browser->list.selects = browser->list.cuts = true;
    browser->in_preview = browser->current = false;
    /* The corpus keeps its place, so that its cases can be tried one after another. */
    if (*words || view == &history_view)
        narrow_down(screen, words);
    return true;
}

void browser_free(struct browser *browser)
{
    pager_free(&browser->list);
    pager_free(&browser->preview);
    buf_free(&browser->filter);
    free(browser->items);
    json_decref(browser->attempts);
}

const struct view corpus_view = {.place = PLACE_CORPUS,
                                 .draw = draw,
                                 .pager = pager,
                                 .moved = moved,
                                 .next_pane = next_pane,
                                 .choose = choose,
                                 .filter = narrow_down};
const struct view history_view = {.place = PLACE_HISTORY,
                                  .draw = draw,
                                  .pager = pager,
                                  .moved = moved,
                                  .next_pane = next_pane,
                                  .choose = choose,
                                  .filter = narrow_down};
