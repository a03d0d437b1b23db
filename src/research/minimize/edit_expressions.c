/* The passes that work inside a statement. */
#include "research/minimize/edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"

#define SPACE " \t\n"

/* Puts each expression within `levels` under `at` in the place of `outer`. */
static void hoist_parts(struct edits *edits, size_t outer, size_t at, int levels)
{
    const struct outline_node *nodes = edits->outline->nodes;
    for (size_t part = nodes[at].child; part; part = nodes[part].next) {
        if (node_is_statement(edits->outline, part) ||
            outline_among(nodes[part].field, "target targets"))
            continue;
        bool is_expression = node_is_expression(edits->outline, part);
        if (is_expression && nodes[part].start >= nodes[outer].start &&
            nodes[part].end <= nodes[outer].end) {
            edit_begin(edits);
            edit_cut(edits, nodes[outer].start, nodes[part].start);
            edit_cut(edits, nodes[part].end, nodes[outer].end);
        }
        if (levels > is_expression)
            hoist_parts(edits, outer, part, levels - is_expression);
    }
}

/* With the separator after them or, at the end of the list, the one before. */
static void cut_items(struct edits *edits, const struct span *items, size_t count, size_t first,
                      size_t last)
{
    edit_begin(edits);
    if (last + 1 < count)
        edit_cut(edits, items[first].start, items[last + 1].start);
    else
        edit_cut(edits, first > 0 ? items[first - 1].end : items[0].start, items[last].end);
}

static int by_start(const void *left, const void *right)
{
    const struct span *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* A dictionary's entry is one item, as is a parameter with its default. */
static void shorten_list(struct edits *edits, size_t parent)
{
    const struct outline *outline = edits->outline;
    struct span *items = NULL;
    size_t count = 0, kept = 0;
    for (size_t at = outline->nodes[parent].child; at; at = outline->nodes[at].next) {
        const struct outline_node *node = &outline->nodes[at];
        if (node->end > 0 && !node_is(outline, at, "arguments") &&
            outline_among(node->field,
                          "args keywords elts names keys values bases items defaults patterns"))
            *ARRAY_PUSH(items, count) = (struct span){node->start, node->end};
    }
    if (count == 0)
        return;
    qsort(items, count, sizeof *items, by_start);
    for (size_t i = 0; i < count; i++) {
        const char *gap = kept ? edits->text + items[kept - 1].end : "";
        gap += strspn(gap, SPACE);
        if (kept && (*gap == ':' || *gap == '='))
            items[kept - 1].end = items[i].end;
        else
            items[kept++] = items[i];
    }
    edit_bisect(edits, items, kept, cut_items);
    free(items);
}

/* A decorator, an annotation, a comprehension's filter and the like, with what introduces it. */
static void cut_option(struct edits *edits, size_t at)
{
    static const struct {
        const char *fields;
        const char *introducer;
    } options[] = {{"annotation", ":"},     {"returns", "->"}, {"ifs guard", "if"},
                   {"optional_vars", "as"}, {"msg", ","},      {"cause", "from"}};
    const struct outline_node *node = &edits->outline->nodes[at];
    size_t start = node->start;
    if (strcmp(node->field, "decorator_list") == 0) {
        edit_begin(edits);
        edit_cut_statements(edits, edit_line_start(edits, start), node->end);
    }
    for (size_t i = 0; i < ARRAY_LEN(options); i++) {
        if (!outline_among(node->field, options[i].fields))
            continue;
        size_t len = strlen(options[i].introducer);
        while (start > len && memcmp(edits->text + start - len, options[i].introducer, len) != 0 &&
               strchr(SPACE, edits->text[start - 1]))
            start--;
        start -= start >= len ? len : 0;
        edit_begin(edits);
        edit_cut(edits, start - (start > 0 && edits->text[start - 1] == ' '), node->end);
    }
}

void propose_expressions(struct edits *edits)
{
    const struct outline *outline = edits->outline;
    for (size_t at = 1; at < outline->count; at++) {
        const struct outline_node *node = &outline->nodes[at];
        bool is_expression = node_is_expression(outline, at);
        cut_option(edits, at);
        if (is_expression && !node_is(outline, at, "Name Constant") &&
            !outline_among(node->field, "func target targets") &&
            !node_is(outline, node->parent, "Expr")) {
            edit_begin(edits);
            edit_put(edits, node->start, node->end, xstrdup("0"));
        }
        if (is_expression || (node_is_statement(outline, at) && !node_is(outline, at, "Expr")))
            hoist_parts(edits, at, at, 2);
        if (!node_is(outline, at, "JoinedStr TemplateStr"))
            shorten_list(edits, at);
    }
}

static void cut_words(struct edits *edits, const struct span *items, size_t count, size_t first,
                      size_t last)
{
    (void)count;
    edit_begin(edits);
    edit_cut(edits, items[first].start, items[last].end);
}

/* By words, which keeps what is left readable and costs far fewer runs than by characters. */
static void shorten_string(struct edits *edits, struct span literal)
{
    const char *text = edits->text;
    size_t start = literal.start + strcspn(text + literal.start, "'\"");
    size_t quotes =
        literal.end >= start + 6 && text[start + 1] == text[start] && text[start + 2] == text[start]
            ? 3
            : 1;
    struct span *words = NULL;
    size_t count = 0;
    for (size_t at = start + quotes, end; at + quotes < literal.end; at = end) {
        end = at + 1 + (text[at] == '\\');
        while (text_is_word_byte(text[at]) && text_is_word_byte(text[end]))
            end++;
        *ARRAY_PUSH(words, count) = (struct span){at, end};
    }
    edit_bisect(edits, words, count, cut_words);
    free(words);
}

void propose_literals(struct edits *edits)
{
    const struct outline *outline = edits->outline;
    for (size_t at = 1; at < outline->count; at++) {
        const struct outline_node *node = &outline->nodes[at];
        if (!node_is(outline, at, "Constant JoinedStr TemplateStr") || node->end == node->start ||
            node_is(outline, node->parent, "JoinedStr TemplateStr FormattedValue Interpolation"))
            continue;
        if (strchr("'\"", edits->text[node->end - 1])) {
            shorten_string(edits, (struct span){node->start, node->end});
            continue;
        }
        for (const char *digit = "01"; *digit; digit++) {
            edit_begin(edits);
            edit_put(edits, node->start, node->end, xmemdup(digit, 1));
        }
    }
}

/* Onto one line, and without a comma before a closing bracket. */
static void join_lines(struct edits *edits, struct span statement)
{
    const char *text = edits->text;
    edit_begin(edits);
    for (size_t at = statement.start + 1, end; at < statement.end; at = end + 1) {
        size_t gap = at + (text[at] == ',');
        end = gap + strspn(text + gap, SPACE);
        if (text[end] == '\\' && text[end + 1] == '\n')
            end += 1 + strspn(text + end + 1, SPACE);
        if (end >= statement.end)
            break;
        if (strchr(")]}", text[end]))
            edit_cut(edits, at, end);
        else if (memchr(text + gap, '\n', end - gap))
            edit_put(edits, gap, end,
                     strchr("([{", text[gap - 1]) || text[end] == '.' ? NULL : xstrdup(" "));
    }
}

void propose_layout(struct edits *edits)
{
    const struct outline *outline = edits->outline;
    for (size_t at = 1; at < outline->count; at++) {
        const struct outline_node *node = &outline->nodes[at];
        if (node_is_statement(outline, at) && !outline_child(outline, at, "body") &&
            !node_is(outline, at, "Match"))
            join_lines(edits, (struct span){node->start, node->end});
        size_t open = node->start;
        if (!node_is_expression(outline, at) || open == 0 || edits->text[open - 1] != '(' ||
            edits->text[node->end] != ')' || (open > 1 && text_is_word_byte(edits->text[open - 2])))
            continue;
        edit_begin(edits);
        edit_cut(edits, open - 1, open);
        edit_cut(edits, node->end, node->end + 1);
    }
}
