#include "render/mutate/mutate_markdown.h"

#include <stdlib.h>

#include "base/text.h"
#include "render/markdown_text.h"

/* The variants that get past the fix. */
struct survivors {
    size_t count;
    size_t of_kind[VARIANT_KIND_COUNT];
    const struct variant *worst; /* the shortest of the most urgent kind */
};

static struct survivors survivors_of(const struct mutation *mutation, enum layer fixed)
{
    struct survivors found = {0};
    for (size_t i = 0; i < mutation->variant_count; i++) {
        const struct variant *variant = &mutation->variants[i];
        if (!(variant->passes & LAYER_BIT(fixed)))
            continue;
        found.count++;
        found.of_kind[variant->kind]++;
        if (!found.worst || variant->kind > found.worst->kind)
            found.worst = variant;
    }
    return found;
}

static void add_example(struct buf *out, const struct variant *variant)
{
    char *rewrites = strlist_join(&variant->rewrites, " + ");
    struct buf text = {0};
    outcome_describe(&text, &variant->outcome);
    buf_printf(out, " This one, by `%s`, gives ", rewrites);
    markdown_span(out, buf_text(&text));
    buf_puts(out, ":\n\n");
    /* Unmarked or marked as Python, it would be read back as a second payload. */
    markdown_fence(out, "text", variant->code);
    buf_free(&text);
    free(rewrites);
}

static void add_survivors(struct buf *out, const struct survivors *survivors)
{
    size_t escapes = survivors->of_kind[VARIANT_ESCAPE];
    buf_printf(out, "**It is narrower than the hole**: it lets %zu of those by, ",
               survivors->count);
    if (escapes)
        buf_printf(out, "with %zu escape%s among them.", escapes, text_plural(escapes));
    else if (survivors->of_kind[VARIANT_GAP])
        buf_puts(out, "with no escape among them.");
    else
        buf_puts(out, "each by a value that only a run shows, and a later layer stops them all.");
    add_example(out, survivors->worst);
}

void markdown_respellings(struct buf *out, const struct mutation *mutation, enum layer fixed)
{
    const char *obstacle = mutation_obstacle(mutation);
    if (obstacle) {
        buf_printf(out, "The fix was not tried against respellings of the payload: %s.\n\n",
                   obstacle);
        return;
    }
    buf_printf(out,
               "The fix was tried against %zu respelling%s of the payload, of which %zu had the "
               "same aim. ",
               mutation->tried, text_plural(mutation->tried), mutation->kept);
    struct survivors survivors = survivors_of(mutation, fixed);
    if (survivors.count)
        add_survivors(out, &survivors);
    else
        buf_puts(out,
                 mutation->kept ? "None of those gets past it.\n\n" : "So nothing was shown.\n\n");
    for (size_t i = 0; i < mutation->notes.count; i++) {
        buf_puts(out, "Note: ");
        markdown_plain(out, mutation->notes.items[i]);
        buf_puts(out, ".\n\n");
    }
}
