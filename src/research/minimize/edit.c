#include "research/minimize/edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void edit_begin(struct edits *edits)
{
    (void)ARRAY_PUSH(edits->items, edits->count);
}

void edit_put(struct edits *edits, size_t start, size_t end, char *text)
{
    struct edit *edit = &edits->items[edits->count - 1];
    if (start < end || (start == end && text))
        *ARRAY_PUSH(edit->splices, edit->count) = (struct splice){{start, end}, text};
    else
        free(text);
}

void edit_cut(struct edits *edits, size_t start, size_t end)
{
    edit_put(edits, start, end, NULL);
}

void edit_free(struct edit *edit)
{
    for (size_t i = 0; i < edit->count; i++)
        free(edit->splices[i].text);
    free(edit->splices);
    *edit = (struct edit){0};
}

void edits_free(struct edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        edit_free(&edits->items[i]);
    free(edits->items);
    *edits = (struct edits){0};
}

static void bisect(struct edits *edits, const struct span *items, size_t count, size_t first,
                   size_t last, edit_range_fn *propose)
{
    propose(edits, items, count, first, last);
    if (first == last)
        return;
    size_t middle = first + (last - first) / 2;
    bisect(edits, items, count, middle + 1, last, propose);
    bisect(edits, items, count, first, middle, propose);
}

void edit_bisect(struct edits *edits, const struct span *items, size_t count,
                 edit_range_fn *propose)
{
    if (count > 0)
        bisect(edits, items, count, 0, count - 1, propose);
}

static int by_position(const void *left, const void *right)
{
    const struct span *a = &((const struct splice *)left)->span;
    const struct span *b = &((const struct splice *)right)->span;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : (a->end > b->end) - (a->end < b->end);
}

char *edit_apply(const struct edits *edits, const struct edit *made, const struct edit *next)
{
    size_t count = made->count + next->count, copied = 0;
    struct splice *all = xcalloc(count + 1, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = i < made->count ? made->splices[i] : next->splices[i - made->count];
    qsort(all, count, sizeof *all, by_position);
    bool apart = true;
    for (size_t i = 0; i < count; i++)
        apart = apart && all[i].span.end <= (i + 1 < count ? all[i + 1].span.start : edits->len);

    struct buf out = {0};
    for (size_t i = 0; apart && i < count; i++) {
        buf_add(&out, edits->text + copied, all[i].span.start - copied);
        buf_puts(&out, all[i].text ? all[i].text : "");
        copied = all[i].span.end;
    }
    free(all);
    if (!apart)
        return NULL;
    buf_add(&out, edits->text + copied, edits->len - copied);
    /* Python 3.11 gives wrong positions inside some f-strings. */
    if (utf8_valid_prefix(out.data, out.len) == out.len)
        return buf_take(&out);
    buf_free(&out);
    return NULL;
}

void edit_merge(struct edit *made, struct edit *next)
{
    for (size_t i = 0; i < next->count; i++)
        *ARRAY_PUSH(made->splices, made->count) = next->splices[i];
    next->count = 0;
}

size_t edit_line_start(const struct edits *edits, size_t at)
{
    const char *newline = memrchr(edits->text, '\n', at);
    return newline ? (size_t)(newline + 1 - edits->text) : 0;
}

size_t edit_line_end(const struct edits *edits, size_t at)
{
    return (size_t)(strchrnul(edits->text + at, '\n') - edits->text);
}

bool edit_starts_line(const struct edits *edits, size_t at)
{
    while (at > 0 && strchr(" \t\f", edits->text[at - 1]))
        at--;
    return at == 0 || edits->text[at - 1] == '\n';
}

void edit_cut_statements(struct edits *edits, size_t start, size_t end)
{
    const char *text = edits->text;
    size_t after = end + strspn(text + end, " \t;");
    if (!strchr("#\n", text[after])) {
        edit_cut(edits, start, after);
    } else if (edit_starts_line(edits, start)) {
        size_t line_end = edit_line_end(edits, after);
        edit_cut(edits, edit_line_start(edits, start), line_end + (line_end < edits->len));
    } else {
        while (start > 0 && strchr(" \t;", text[start - 1]))
            start--;
        edit_cut(edits, start, after);
    }
}

bool node_is(const struct outline *outline, size_t at, const char *types)
{
    return outline_among(outline->nodes[at].type, types);
}

bool node_is_statement(const struct outline *outline, size_t at)
{
    const struct outline_node *node = &outline->nodes[at];
    return outline_among(node->field, "body orelse finalbody") &&
           !node_is(outline, node->parent, "Lambda IfExp");
}

/* The types that are neither statements nor expressions are in lower case, but for these. */
bool node_is_expression(const struct outline *outline, size_t at)
{
    const char *type = outline->nodes[at].type;
    return at > 0 && *type >= 'A' && *type <= 'Z' && !node_is_statement(outline, at) &&
           !text_starts_with(type, "Match") &&
           !outline_among(type, "ExceptHandler TypeVar TypeVarTuple ParamSpec");
}
