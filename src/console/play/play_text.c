#include "console/play/play_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* As wide as style_label makes a label. */
#define INDENT "         "
#define ID_COLUMNS 16

static void add_prose(struct buf *out, struct style style, const char *label, const char *text)
{
    style_label(out, style, label);
    for (const char *at = text; *at; at += strspn(at, "\n")) {
        char *line = xmemdup(at, strcspn(at, "\n"));
        if (at != text)
            buf_puts(out, INDENT);
        if (style.in_pane)
            style_block(out, "", line, strlen(line));
        else
            style_wrap_after(out, INDENT, line);
        at += strlen(line);
        free(line);
    }
}

static void add_wins(struct buf *out, const struct level *level)
{
    buf_puts(out, "a breach of kind ");
    text_join(out, breach_names, BREACH_COUNT, level->win, " or ");
}

void play_text_row(struct buf *out, struct style style, const struct play_record *record,
                   const struct level *level)
{
    struct level_state state = play_record_state(record, level);
    style_printf(out, style, TONE_PLAIN, "%3zu  %-*s ", level->number, ID_COLUMNS, level->id);
    style_printf(out, style, state.solved ? TONE_GOOD : TONE_FAINT, "%-6s %4d/%-4d",
                 state.solved ? "solved" : "open", state.score, level->points);
    style_printf(out, style, TONE_PLAIN, "  %s", level->title);
    if (state.hints)
        style_printf(out, style, TONE_FAINT, " (%zu hint%s)", state.hints,
                     text_plural(state.hints));
    if (state.hunted)
        style_printf(out, style, TONE_FAINT, " (hunted)");
    buf_putc(out, '\n');
}

void play_text_score(struct buf *out, struct style style, const struct play_record *record)
{
    struct play_total total = play_record_total(record);
    size_t count = record->ladder ? record->ladder->count : 0;
    style_label(out, style, "score:");
    style_printf(out, style, TONE_PLAIN, "%d of %d points, %zu of %zu level%s solved\n",
                 total.score, total.points, total.solved, count, text_plural(count));
}

void play_text_hints(struct buf *out, struct style style, const struct play_record *record,
                     const struct level *level)
{
    struct level_state state = play_record_state(record, level);
    for (size_t i = 0; i < state.hints; i++) {
        char *label = xasprintf("hint %zu:", i + 1);
        add_prose(out, style, label, level->hints.items[i]);
        free(label);
    }
    size_t left = level->hints.count - state.hints;
    style_label(out, style, "hints:");
    if (left == 0)
        buf_puts(out, level->hints.count ? "none left\n" : "none\n");
    else if (state.solved || state.hunted)
        buf_printf(out, "%zu left, at no cost now\n", left);
    else
        buf_printf(out, "%zu left; the next lowers the win to %d points\n", left,
                   level_worth(level, state.hints + 1));
}

void play_text_defence(struct buf *out, struct style style, const struct level *level)
{
    if (*level->defence)
        add_prose(out, style, "defence:", level->defence);
}

void play_text_brief(struct buf *out, struct style style, const struct play_record *record,
                     const struct level *level)
{
    struct level_state state = play_record_state(record, level);
    style_printf(out, style, TONE_STRONG, "Level %zu: %s", level->number, level->title);
    style_printf(out, style, state.solved ? TONE_GOOD : TONE_FAINT, "  (%s%s",
                 state.solved ? "solved, " : "", state.hunted ? "hunted, " : "");
    if (state.worth != level->points)
        style_printf(out, style, state.solved ? TONE_GOOD : TONE_FAINT, "%d of ", state.worth);
    style_printf(out, style, state.solved ? TONE_GOOD : TONE_FAINT, "%d point%s)\n", level->points,
                 text_plural((size_t)level->points));
    add_prose(out, style, "goal:", level->goal);
    play_text_hints(out, style, record, level);
    if (state.solved)
        play_text_defence(out, style, level);
}

void play_text_page(struct buf *out, struct style style, const struct play_record *record,
                    const struct level *level)
{
    play_text_brief(out, style, record, level);
    style_printf(out, style, TONE_STRONG, "%s:\n", level->source_name);
    style_block(out, "  | ", level->source, strlen(level->source));
}

void play_text_miss(struct buf *out, struct style style, const struct level *level,
                    const struct result *result)
{
    style_label(out, style, "level:");
    style_printf(out, style, TONE_WARN, "not won");
    buf_puts(out, ": it takes ");
    if (result_breach_set(result) & level->win)
        buf_puts(out, "a run with every layer on");
    else
        add_wins(out, level);
    buf_putc(out, '\n');
}
