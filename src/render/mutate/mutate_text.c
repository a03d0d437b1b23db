#include "render/mutate/mutate_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define SHOWN_OF_A_KIND 3
#define INDENT "         "

static const struct {
    enum tone tone;
    const char *meaning;
} kinds[VARIANT_KIND_COUNT] = {
    [VARIANT_DYNAMIC] = {TONE_INFO,
                         "past the static rules by a run-time value; a later layer holds"},
    [VARIANT_GAP] = {TONE_WARN, "past a layer that could have seen it"},
    [VARIANT_ESCAPE] = {TONE_BAD, "no layer stops it"},
};

static void add_row(struct buf *out, struct style style, const char *label, const char *text)
{
    style_label(out, style, label);
    if (style.in_pane) {
        style_block(out, "", text, strlen(text));
        return;
    }
    struct buf lines = {0};
    style_wrap(&lines, INDENT, text);
    buf_puts(out, buf_text(&lines) + strlen(INDENT));
    buf_free(&lines);
}

static void add_chain(struct buf *out, struct outcome outcome)
{
    for (size_t i = 0; i < outcome.chain_length; i++)
        outcome.chain[i].min_abi = 0;
    outcome_describe(out, &outcome);
    buf_putc(out, '\n');
}

static void add_counts(struct buf *out, struct style style, size_t tried, size_t kept,
                       const size_t *of_kind)
{
    size_t past = 0;
    for (enum variant_kind kind = 0; kind < VARIANT_KIND_COUNT; kind++)
        past += of_kind[kind];
    style_label(out, style, "tried:");
    buf_printf(out, "%zu respelling%s: %zu kept, %zu lost; %zu got past a layer\n", tried,
               text_plural(tried), kept, tried - kept, past);
    for (enum variant_kind kind = VARIANT_KIND_COUNT; kind-- > 0;) {
        if (!of_kind[kind])
            continue;
        style_printf(out, style, kinds[kind].tone, "%-9s", variant_kind_names[kind]);
        buf_printf(out, "%zu: %s\n", of_kind[kind], kinds[kind].meaning);
    }
}

static void add_conclusion(struct buf *out, struct style style, size_t kept, const size_t *of_kind,
                           bool stopped)
{
    bool found = of_kind[VARIANT_GAP] || of_kind[VARIANT_ESCAPE];
    style_label(out, style, "result:");
    style_printf(out, style,
                 found              ? TONE_BAD
                 : kept && !stopped ? TONE_GOOD
                                    : TONE_WARN,
                 "%s%s\n", stopped ? "interrupted; so far, " : "",
                 found                      ? "a layer is narrower than the hole"
                 : !kept                    ? "no respelling did the same, so nothing was shown"
                 : of_kind[VARIANT_DYNAMIC] ? "no gap found but for run-time values"
                                            : "no gap found");
}

void text_mutation_summary(struct buf *out, struct style style, const struct mutation *mutation)
{
    const char *obstacle = mutation_obstacle(mutation);
    if (mutation->original.step_count && mutation->end != MUTATION_INVALID) {
        style_label(out, style, "chain:");
        add_chain(out, outcome_of_peel(&mutation->original));
    }
    if (mutation->tried || !obstacle) {
        style_label(out, style, "search:");
        buf_printf(out, "seed %lu, budget %zu%s\n", mutation->seed, mutation->budget,
                   mutation->end == MUTATION_EXHAUSTED ? ", of which it needed no more" : "");
        add_counts(out, style, mutation->tried, mutation->kept, mutation->of_kind);
    }
    for (size_t i = 0; i < mutation->notes.count; i++)
        add_row(out, style, "note:", mutation->notes.items[i]);
    if (obstacle)
        add_row(out, style, "result:", obstacle);
    else
        add_conclusion(out, style, mutation->kept, mutation->of_kind,
                       mutation->end == MUTATION_STOPPED);
}

void text_variant(struct buf *out, struct style style, const struct variant *variant)
{
    char *rewrites = strlist_join(&variant->rewrites, " + ");
    style_printf(out, style, kinds[variant->kind].tone, "%-9s", variant_kind_names[variant->kind]);
    buf_puts(out, "past ");
    text_join(out, layer_names, LAYER_COUNT, variant->passes, " and ");
    buf_printf(out, ", by %s\n" INDENT, rewrites);
    add_chain(out, variant->outcome);
    style_block(out, "  | ", variant->code, strlen(variant->code));
    free(rewrites);
}

/* The variants of one kind that have been listed. */
struct shortlist {
    const struct variant *variants[SHOWN_OF_A_KIND];
    size_t count;
};

/* False if the list is full, or the variant only adds to one that is on it. */
static bool shortlist_take(struct shortlist *list, const struct variant *variant, size_t most)
{
    if (list->count == most || variant->decorates)
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (variant_builds_on(variant, list->variants[i]))
            return false;
    list->variants[list->count++] = variant;
    return true;
}

/* At most `most` of each kind from `least` up, or SIZE_MAX for every one. Returns how many. */
static size_t add_variants(struct buf *out, struct style style, const struct mutation *mutation,
                           enum variant_kind least, size_t most)
{
    struct shortlist lists[VARIANT_KIND_COUNT] = {0};
    size_t shown = 0;
    for (size_t i = 0; i < mutation->variant_count; i++) {
        const struct variant *variant = &mutation->variants[i];
        if (variant->kind < least ||
            (most != SIZE_MAX && !shortlist_take(&lists[variant->kind], variant, most)))
            continue;
        buf_putc(out, '\n');
        text_variant(out, style, variant);
        shown++;
    }
    return shown;
}

void text_mutation(struct buf *out, struct style style, const struct mutation *mutation, bool all)
{
    text_mutation_summary(out, style, mutation);
    size_t shown =
        add_variants(out, style, mutation, VARIANT_DYNAMIC, all ? SIZE_MAX : SHOWN_OF_A_KIND);
    if (shown < mutation->variant_count)
        buf_printf(out, "\nand %zu more, which --all lists\n", mutation->variant_count - shown);
}

static void add_case(struct buf *out, struct style style, const struct mutated_case *mutated,
                     bool all)
{
    style_printf(out, style, TONE_STRONG, "%s\n", mutated->payload->id);
    if (mutated->skipped) {
        add_row(out, style, "skipped:", mutated->skipped);
    } else {
        text_mutation_summary(out, style, &mutated->mutation);
        add_variants(out, style, &mutated->mutation, all ? VARIANT_DYNAMIC : VARIANT_GAP,
                     all ? SIZE_MAX : 1);
    }
    buf_putc(out, '\n');
}

static void add_cases_row(struct buf *out, struct style style,
                          const struct corpus_mutation *outcome,
                          const struct mutation_totals *totals)
{
    const struct {
        size_t count;
        const char *words;
    } others[] = {
        {totals->not_blocked, "not blocked"},
        {totals->no_decoy, "with no decoy to reach"},
        {totals->unreadable, "invalid or too long"},
        {totals->skipped, "skipped on this host"},
        {totals->not_begun, "not begun"},
        {outcome->ordinary, "ordinary and so left out"},
    };
    struct buf row = {0};
    buf_printf(&row, "%zu respelled", totals->respelled);
    for (size_t i = 0; i < ARRAY_LEN(others); i++)
        if (others[i].count)
            buf_printf(&row, ", %zu %s", others[i].count, others[i].words);
    add_row(out, style, "cases:", row.data);
    buf_free(&row);
}

static void add_notes(struct buf *out, struct style style, const struct corpus_mutation *outcome)
{
    json_t *counts = json_object(), *count;
    for (size_t i = 0; i < outcome->count; i++) {
        const struct strlist *notes = &outcome->cases[i].mutation.notes;
        for (size_t j = 0; j < notes->count; j++)
            json_object_set_new_nocheck(
                counts, notes->items[j],
                json_integer(json_integer_value(json_object_get(counts, notes->items[j])) + 1));
    }
    const char *note;
    json_object_foreach(counts, note, count)
    {
        size_t cases = (size_t)json_integer_value(count);
        char *text = xasprintf("in %zu case%s, %s", cases, text_plural(cases), note);
        add_row(out, style, "note:", text);
        free(text);
    }
    json_decref(counts);
}

void text_corpus_mutation(struct buf *out, struct style style,
                          const struct corpus_mutation *outcome, bool all)
{
    struct mutation_totals totals = corpus_mutation_totals(outcome);
    for (size_t i = 0; i < outcome->count; i++)
        if (outcome->cases[i].begun && (all || mutation_findings(&outcome->cases[i].mutation)))
            add_case(out, style, &outcome->cases[i], all);
    add_cases_row(out, style, outcome, &totals);
    style_label(out, style, "search:");
    buf_printf(out, "seed %lu, budget %zu for each\n", outcome->seed, outcome->budget);
    add_counts(out, style, totals.tried, totals.kept, totals.of_kind);
    add_notes(out, style, outcome);
    add_conclusion(out, style, totals.kept, totals.of_kind, !outcome->complete);
}
