/* Other ways to get at what a name stands for, and other letters for the name itself. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "research/mutate/rewrites.h"

/* From an ASCII character to its full-width form, which Python normalises back in a name. */
#define FULL_WIDTH_OFFSET 0xfee0

static bool is_from_outside(const struct rewriting *self, size_t at)
{
    return parsed_is_free_name(self->code, at) ||
           (parsed_uses(self->code, rewriting_node(self, at)->name) & NAME_IMPORTED &&
            parsed_is_read(self->code, at));
}

/* open  ->  a = open, then a; and for what was imported, os  ->  (a := os) */
void rewrite_alias(struct rewriting *self, size_t at)
{
    const struct outline_node *node = rewriting_node(self, at);
    if (!is_from_outside(self, at))
        return;
    const char *name = rewriting_fresh(self, node->name);
    if (parsed_is_free_name(self->code, at)) {
        rewriting_prelude(self, "%s = %s\n", name, node->name);
        rewriting_put(self, node->start, node->end, "%s", name);
    } else {
        rewriting_put(self, node->start, node->end, "(%s := %s)", name, node->name);
    }
}

/* os  ->  [os][0] */
void rewrite_container(struct rewriting *self, size_t at)
{
    if (is_from_outside(self, at))
        rewriting_wrap(self, at, "[", "][0]");
}

/* flag  ->  globals()["flag"] */
void rewrite_globals_item(struct rewriting *self, size_t at)
{
    const struct outline_node *node = rewriting_node(self, at);
    char quote = parsed_quote(self->code, at);
    /* What is called and never bound is a builtin, which is not among the globals. */
    if (is_from_outside(self, at) &&
        !(parsed_is_free_name(self->code, at) && strcmp(node->field, "func") == 0))
        rewriting_put(self, node->start, node->end, "globals()[%c%s%c]", quote, node->name, quote);
}

/* open  ->  __builtins__.open */
void rewrite_builtins_member(struct rewriting *self, size_t at)
{
    if (parsed_is_free_name(self->code, at))
        rewriting_wrap(self, at, "__builtins__.", "");
}

/* open  ->  id.__self__.open */
void rewrite_builtin_owner(struct rewriting *self, size_t at)
{
    if (parsed_is_free_name(self->code, at))
        rewriting_wrap(self, at, "id.__self__.", "");
}

static void widen(struct rewriting *self, size_t at)
{
    struct buf letter = {0};
    utf8_put(&letter, (uint32_t)self->code->text[at] + FULL_WIDTH_OFFSET);
    rewriting_put(self, at, at + 1, "%s", letter.data);
    buf_free(&letter);
}

/* The first letter of the name, in its full-width form. */
void rewrite_wide_letter(struct rewriting *self, size_t at)
{
    struct span name = parsed_name_span(self->code, at);
    while (name.start < name.end && !isalpha((unsigned char)self->code->text[name.start]))
        name.start++;
    if (name.start < name.end)
        widen(self, name.start);
}

/* All of it. No name may start with a full-width underscore. */
void rewrite_wide_name(struct rewriting *self, size_t at)
{
    const char *text = self->code->text;
    struct span name = parsed_name_span(self->code, at);
    for (size_t i = name.start; i < name.end; i++) {
        unsigned char byte = (unsigned char)text[i];
        if ((byte < 0x80 && isalnum(byte)) || (byte == '_' && i > name.start && text[i - 1] != '.'))
            widen(self, i);
    }
}
