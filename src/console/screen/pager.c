#include "console/screen/pager.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/edit/glyph.h"

#define TONE_COUNT (TONE_INFO + 1)
#define FOLD_LEAST_ROWS 3

void pager_set(struct pager *pager, struct buf *styled)
{
    /* How each tone starts, learnt from the one place that writes them. */
    struct buf samples[TONE_COUNT] = {0};
    for (enum tone tone = TONE_PLAIN; tone < TONE_COUNT; tone++)
        style_printf(&samples[tone], (struct style){.colour = true}, tone, " ");

    buf_truncate(&pager->text, 0);
    buf_truncate(&pager->tones, 0);
    pager->line_count = pager->row_count = pager->match = 0;
    pager->width = 0;
    enum tone tone = TONE_PLAIN;
    for (const char *at = buf_text(styled); *at; at += *at != '\0') {
        if (*at == '\033') {
            size_t len = strcspn(at, "m");
            for (tone = TONE_COUNT - 1; tone && strncmp(at, samples[tone].data, len + 1) != 0;)
                tone--;
            at += len;
        } else {
            buf_putc(&pager->text, *at);
            buf_putc(&pager->tones, (char)tone);
            pager->line_count += *at == '\n';
        }
    }
    if (pager->selected >= pager->line_count)
        pager->selected = pager->line_count ? pager->line_count - 1 : 0;
    for (tone = TONE_PLAIN; tone < TONE_COUNT; tone++)
        buf_free(&samples[tone]);
    buf_free(styled);
}

void pager_rewind(struct pager *pager)
{
    pager->top = pager->selected = pager->match = 0;
}

/* How much goes on one row: up to a space, if that wastes no more than half of it. */
static size_t row_length(const char *text, size_t len, int width)
{
    size_t fit = glyph_fit(text, len, width);
    if (fit == len)
        return len;
    const char *space = memrchr(text, ' ', fit + 1);
    if (space && (size_t)(space - text) > fit / 2)
        return (size_t)(space - text) + 1;
    return fit ? fit : glyph_at(text, len, 0).len;
}

/* Leaves each line at most half of the height. */
static void fold_rows(struct pager *pager)
{
    size_t most = (size_t)(pager->fold_height / 2 > FOLD_LEAST_ROWS ? pager->fold_height / 2
                                                                    : FOLD_LEAST_ROWS);
    size_t kept = 0;
    size_t in_line = 0;
    for (size_t i = 0; i < pager->row_count; i++) {
        struct pager_row row = pager->rows[i];
        in_line = kept && pager->rows[kept - 1].line == row.line ? in_line + 1 : 1;
        if (in_line <= most) {
            pager->rows[kept++] = row;
        } else {
            pager->rows[kept - 1].len += row.len;
            pager->rows[kept - 1].is_fold = true;
        }
    }
    pager->row_count = kept;
}

static void lay_out(struct pager *pager, int width)
{
    const char *text = buf_text(&pager->text);
    size_t first_shown = pager->top < pager->row_count ? pager->rows[pager->top].at : 0;
    pager->width = width;
    pager->row_count = 0;
    for (size_t at = 0, line = 0; at < pager->text.len; at++, line++) {
        size_t end = at + strcspn(text + at, "\n");
        int hang = pager->hang ? pager->hang : (int)strspn(text + at, " |");
        int indent = 0;
        do {
            size_t len = pager->cuts ? end - at : row_length(text + at, end - at, width - indent);
            *ARRAY_PUSH(pager->rows, pager->row_count) =
                (struct pager_row){.at = at, .len = len, .line = line, .indent = indent};
            at += len;
            indent = hang < width * 2 / 3 ? hang : 0;
        } while (at < end);
    }
    if (pager->fold_height && pager->row_count > (size_t)pager->fold_height)
        fold_rows(pager);
    for (size_t row = 0;
         first_shown && row < pager->row_count && pager->rows[row].at <= first_shown; row++)
        pager->top = row;
}

void pager_fold(struct pager *pager, int height, const char *key)
{
    pager->width = height == pager->fold_height ? pager->width : 0;
    pager->fold_height = height;
    pager->fold_key = key;
}

static size_t moved(size_t from, size_t count, enum motion motion, size_t page)
{
    size_t step = motion == MOTION_UP || motion == MOTION_DOWN ? 1 : page;
    switch (motion) {
    case MOTION_UP:
    case MOTION_PAGE_UP:
        return from > step ? from - step : 0;
    case MOTION_DOWN:
    case MOTION_PAGE_DOWN:
        return from + step < count ? from + step : count - 1;
    case MOTION_HOME:
    case MOTION_TOP:
        return 0;
    case MOTION_END:
    case MOTION_BOTTOM:
        return count - 1;
    default:
        return from;
    }
}

/* Keys may come faster than frames, so a pager can be used before it was ever drawn. */
static void lay_out_if_needed(struct pager *pager)
{
    if (!pager->width)
        lay_out(pager, COLS);
}

void pager_move(struct pager *pager, enum motion motion)
{
    size_t page = pager->height > 2 ? (size_t)pager->height - 1 : 1;
    lay_out_if_needed(pager);
    if (pager->line_count == 0)
        return;
    if (pager->selects)
        pager->selected = moved(pager->selected, pager->line_count, motion, page);
    else
        pager->top = moved(pager->top, pager->row_count, motion, page);
}

const char *find_words(const char *text, size_t from, const char *words, bool backward)
{
    const char *found = NULL;
    if (!*words)
        return NULL;
    if (!backward)
        return (found = strcasestr(text + from, words)) ? found : strcasestr(text, words);
    const char *last = NULL;
    for (const char *at = text; (at = strcasestr(at, words)); last = at++)
        found = at < text + from ? at : found;
    return found ? found : last;
}

bool pager_find(struct pager *pager, const char *words, bool backward)
{
    lay_out_if_needed(pager);
    const char *text = buf_text(&pager->text);
    size_t first_shown = pager->top < pager->row_count ? pager->rows[pager->top].at : 0;
    const char *found =
        find_words(text, pager->match ? pager->match - backward : first_shown, words, backward);
    if (!found)
        return false;
    pager->match = (size_t)(found - text) + 1;
    size_t row = 0;
    while (row + 1 < pager->row_count && pager->rows[row + 1].at < pager->match)
        row++;
    pager->selected = pager->rows[row].line;
    if (row < pager->top || row >= pager->top + (size_t)pager->height)
        pager->top = row > (size_t)pager->height / 3 ? row - (size_t)pager->height / 3 : 0;
    return true;
}

/* `line` counts from 1, and 0 is none. */
static void scroll_to_line(struct pager *pager, size_t line)
{
    size_t height = (size_t)pager->height;
    for (size_t row = pager->row_count; line && row-- > 0;) {
        if (pager->rows[row].line + 1 != line)
            continue;
        if (row >= pager->top + height)
            pager->top = row + 1 - height;
        if (row < pager->top)
            pager->top = row;
    }
}

/* What leads up to a line, and what follows from it, are a row or two each. */
static void centre_line(struct pager *pager, size_t line)
{
    size_t height = (size_t)pager->height;
    size_t margin = height / 4 < 2 ? height / 4 : 2;
    size_t row = 0;
    while (row < pager->row_count && pager->rows[row].line + 1 < line)
        row++;
    if (row < pager->top + margin || row + margin >= pager->top + height)
        pager->top = row > height / 3 ? row - height / 3 : 0;
}

static const struct pager_mark *mark_of(const struct pager *pager, size_t line)
{
    for (size_t i = 0; i < pager->mark_count; i++)
        if (pager->marks[i].line == line)
            return &pager->marks[i];
    return NULL;
}

static void keep_in_view(struct pager *pager)
{
    size_t height = (size_t)pager->height;
    scroll_to_line(pager, pager->reveal);
    scroll_to_line(pager, pager->selects ? pager->selected + 1 : 0);
    if (pager->centre)
        centre_line(pager, pager->centre);
    pager->reveal = pager->centre = 0;
    if (pager->top + height > pager->row_count)
        pager->top = pager->row_count > height ? pager->row_count - height : 0;
}

static void draw_row(const struct pager *pager, const struct pager_row *row, struct pen pen,
                     bool selected, const char *words)
{
    const char *text = pager->text.data;
    size_t words_len = strlen(words);
    size_t marked_to = 0;
    if (selected)
        pen_fill(pen, A_REVERSE, " ");
    pen.column += row->indent;
    if (row->is_fold) {
        pen_printf(&pen, paint_tone(TONE_INFO), "... %zu more characters: %s unfolds them",
                   utf8_length(text + row->at, row->len), pager->fold_key);
        return;
    }
    const struct pager_mark *mark = mark_of(pager, row->line);
    int start = pen.column;
    bool cut = pager->cuts && glyph_fit(text + row->at, row->len, pen.end - start) < row->len;
    if (cut)
        pen_right(&pen, selected ? A_REVERSE : A_DIM, "%s", paint_mark(MARK_MORE_RIGHT));
    for (size_t at = row->at, end = at + row->len; at < end && pen.column < pen.end;) {
        struct glyph glyph = glyph_at(text + at, end - at, pen.column - start);
        attr_t look =
            selected ? A_REVERSE : paint_tone(mark ? mark->tone : (enum tone)pager->tones.data[at]);
        if (words_len && strncasecmp(text + at, words, words_len) == 0)
            marked_to = at + words_len;
        if (at < marked_to)
            look = marked_to - words_len + 1 == pager->match ? A_REVERSE | paint_tone(TONE_WARN)
                                                             : look | A_UNDERLINE | A_BOLD;
        pen_write(&pen, look, glyph.shown, strlen(glyph.shown));
        at += glyph.len;
    }
}

int pager_rows(struct pager *pager, struct area area)
{
    if (pager->width != area.width - 1)
        lay_out(pager, area.width - 1);
    return (int)pager->row_count;
}

void pager_draw(struct pager *pager, struct area area, struct pen *heading, bool focused,
                const char *words)
{
    pager_rows(pager, area);
    pager->height = area.height;
    keep_in_view(pager);
    size_t end = pager->top;
    for (; end < pager->row_count && end < pager->top + (size_t)area.height; end++) {
        const struct pager_row *row = &pager->rows[end];
        struct pen pen = pen_at(area, (int)(end - pager->top));
        bool pointed = pager->points && row->line == pager->selected;
        const struct pager_mark *mark = mark_of(pager, row->line);
        if (mark && (end == 0 || row[-1].line != row->line))
            pen_printf(&pen, paint_tone(mark->tone), "%s", paint_mark(mark->sign));
        else
            pen_printf(&pen, paint_tone(TONE_INFO), "%s",
                       pointed ? paint_mark(MARK_MORE_RIGHT) : " ");
        draw_row(pager, row, pen, focused && pager->selects && row->line == pager->selected,
                 focused ? words : "");
    }
    if (pager->selects && pager->line_count && (focused || pager->row_count > (size_t)area.height))
        pen_right(heading, A_DIM, " %zu of %zu ", pager->selected + 1, pager->line_count);
    else if (pager->row_count > (size_t)area.height)
        pen_right(heading, A_DIM, " %zu-%zu of %zu ", pager->top + 1, end, pager->row_count);
}

void pager_free(struct pager *pager)
{
    buf_free(&pager->text);
    buf_free(&pager->tones);
    free(pager->rows);
}
