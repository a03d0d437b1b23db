#include "research/mutate/rewriting.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

#define LETTERS 26

struct numbered_splice {
    struct splice splice;
    size_t number;
};

const struct outline_node *rewriting_node(const struct rewriting *self, size_t at)
{
    return &self->code->outline.nodes[at];
}

void rewriting_put(struct rewriting *self, size_t start, size_t end, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct numbered_splice next = {{{start, end}, xvasprintf(format, args)}, self->count};
    va_end(args);
    *ARRAY_PUSH(self->splices, self->count) = next;
}

void rewriting_wrap(struct rewriting *self, size_t at, const char *before, const char *after)
{
    const struct outline_node *node = rewriting_node(self, at);
    rewriting_put(self, node->start, node->start, "%s", before);
    rewriting_put(self, node->end, node->end, "%s", after);
}

void rewriting_prelude(struct rewriting *self, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *lines = xvasprintf(format, args);
    va_end(args);
    strlist_add_new(&self->prelude, lines);
    free(lines);
}

const char *rewriting_fresh(struct rewriting *self, const char *key)
{
    if (!self->fresh)
        self->fresh = json_object();
    while (!json_object_get(self->fresh, key)) {
        size_t serial = self->serial++;
        /* A precision of 0 prints nothing for the number 0. */
        char *name = xasprintf("%c%.0zu", 'a' + (int)(serial % LETTERS), serial / LETTERS);
        if (!parsed_uses(self->code, name))
            json_object_set_new_nocheck(self->fresh, key, json_string(name));
        free(name);
    }
    return json_text_at(self->fresh, key);
}

void rewriting_quote(struct buf *out, char quote, const char *bytes, size_t len)
{
    buf_putc(out, quote);
    for (size_t i = 0; i < len; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\n')
            buf_puts(out, "\\n");
        else if (byte < ' ')
            buf_printf(out, "\\x%02x", byte);
        else
            buf_printf(out, "%s%c", bytes[i] == quote || byte == '\\' ? "\\" : "", byte);
    }
    buf_putc(out, quote);
}

static int by_place(const void *left, const void *right)
{
    const struct numbered_splice *a = left, *b = right;
    bool a_replaces = a->splice.span.end > a->splice.span.start;
    bool b_replaces = b->splice.span.end > b->splice.span.start;
    if (a->splice.span.start != b->splice.span.start)
        return a->splice.span.start < b->splice.span.start ? -1 : 1;
    if (a_replaces != b_replaces)
        return a_replaces ? 1 : -1;
    return a->number < b->number ? -1 : 1;
}

/* Nothing may come before an import from __future__. */
static size_t top_of(const struct parsed *code)
{
    const struct outline_node *nodes = code->outline.nodes;
    size_t top = 0;
    for (size_t at = nodes[0].child; at && nodes[at].next; at = nodes[at].next)
        if (strcmp(nodes[at].name, "__future__") == 0)
            top = nodes[nodes[at].next].start;
    return top;
}

char *rewriting_text(struct rewriting *self)
{
    if (self->count == 0)
        return NULL;
    const struct parsed *code = self->code;
    qsort(self->splices, self->count, sizeof *self->splices, by_place);
    struct buf out = {0};
    size_t copied = self->prelude.count ? top_of(code) : 0;
    buf_add(&out, code->text, copied);
    for (size_t i = 0; i < self->prelude.count; i++)
        buf_puts(&out, self->prelude.items[i]);
    for (size_t i = 0; i < self->count; i++) {
        const struct splice *splice = &self->splices[i].splice;
        if (splice->span.start < copied)
            continue;
        buf_add(&out, code->text + copied, splice->span.start - copied);
        buf_puts(&out, splice->text);
        copied = splice->span.end;
    }
    buf_add(&out, code->text + copied, code->len - copied);
    /* Python 3.11 gives wrong positions inside some f-strings. */
    if (utf8_valid_prefix(buf_text(&out), out.len) == out.len)
        return buf_take(&out);
    buf_free(&out);
    return NULL;
}

void rewriting_clear(struct rewriting *self)
{
    for (size_t i = 0; i < self->count; i++)
        free(self->splices[i].splice.text);
    free(self->splices);
    strlist_free(&self->prelude);
    json_decref(self->fresh);
    *self = (struct rewriting){.code = self->code, .routes = self->routes};
}
