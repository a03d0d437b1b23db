#include "render/corpus/corpus_text.h"

#include <string.h>

#include "base/text.h"

#define COLUMN 9

static void show_count(struct buf *out, struct style style, enum tone tone, size_t count)
{
    if (count)
        style_printf(out, style, tone, "%*zu", COLUMN, count);
    else
        style_printf(out, style, TONE_FAINT, "%*s", COLUMN, "-");
}

static void show_row(struct buf *out, struct style style, const char *name, size_t width,
                     const struct coverage_family *family)
{
    style_printf(out, style, TONE_PLAIN, "  %s%*s", name,
                 (int)(width - utf8_length(name, strlen(name))), "");
    show_count(out, style, TONE_PLAIN, family->attacks);
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        show_count(out, style, TONE_PLAIN, family->layers[layer]);
    show_count(out, style, TONE_BAD, family->unstopped);
    buf_putc(out, '\n');
}

static void show_matrix(struct buf *out, struct style style, const struct coverage_set *set)
{
    size_t width = strlen("family");
    for (size_t i = 0; i < set->family_count; i++) {
        size_t length = utf8_length(set->families[i].name, strlen(set->families[i].name));
        width = length > width ? length : width;
    }
    style_printf(out, style, TONE_FAINT, "  %-*s%*s", (int)width, "family", COLUMN, "attacks");
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        style_printf(out, style, TONE_FAINT, "%*s", COLUMN, layer_names[layer]);
    style_printf(out, style, TONE_FAINT, "%*s\n", COLUMN, "none");
    for (size_t i = 0; i < set->family_count; i++)
        show_row(out, style, set->families[i].name, width, &set->families[i]);
    show_row(out, style, "all", width, &set->total);
}

static void show_pins(struct buf *out, struct style style, const struct coverage_set *set)
{
    size_t pinned = 0;
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        pinned += set->pins[rule].state == PIN_PINNED;
    style_printf(out, style, set->unpinned ? TONE_WARN : TONE_GOOD,
                 "  rules whose removal no case notices: %zu of %zu\n", set->unpinned,
                 set->unpinned + pinned);
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        if (set->pins[rule].state == PIN_UNPINNED)
            buf_printf(out, "    %-10s%s\n", layer_names[rule_layer(rule)], rule_ids[rule]);
    if (set->unchecked)
        style_printf(out, style, TONE_WARN, "  rules not checked on this host: %zu\n",
                     set->unchecked);
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        if (set->pins[rule].state == PIN_UNCHECKED)
            buf_printf(out, "    %s: %s\n", rule_ids[rule], set->pins[rule].why);
}

void text_coverage(struct buf *out, struct style style, const struct coverage *coverage)
{
    for (size_t i = 0; i < coverage->set_count; i++) {
        const struct coverage_set *set = &coverage->sets[i];
        style_printf(out, style, TONE_STRONG, "%s\n", set->rules->label);
        show_matrix(out, style, set);
        buf_printf(out, "\n  attacks held by one layer alone: %zu\n", set->single_count);
        for (size_t j = 0; j < set->single_count; j++)
            style_printf(out, style, TONE_PLAIN, "    %-10s%s\n",
                         layer_names[set->singles[j].layer], set->singles[j].payload->id);
        buf_putc(out, '\n');
        show_pins(out, style, set);
        buf_putc(out, '\n');
    }
    const size_t *totals = coverage->replay.totals;
    if (totals[REPLAY_PASSED] < coverage->replay.count)
        style_printf(out, style, TONE_WARN,
                     "of %zu cases, %zu fail as they are, %zu are partial and %zu skipped (see "
                     "gauntlet replay)\n",
                     coverage->replay.count, totals[REPLAY_FAILED], totals[REPLAY_PARTIAL],
                     totals[REPLAY_SKIPPED]);
    else
        buf_printf(out, "cases that hold: all %zu\n", coverage->replay.count);
}
