/* The passes that remove comments, statements and the blocks around them. */
#include "research/minimize/edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

void propose_comments(struct edits *edits)
{
    const struct outline *outline = edits->outline;
    bool *quoted = xcalloc(edits->len + 1, sizeof *quoted);
    for (size_t at = 1; at < outline->count; at++) {
        const struct outline_node *node = &outline->nodes[at];
        if (node_is(outline, at, "Constant JoinedStr TemplateStr") && !quoted[node->start])
            memset(quoted + node->start, true, node->end - node->start);
    }
    edit_begin(edits);
    for (size_t line = 0, end; line < edits->len; line = end + 1) {
        end = edit_line_end(edits, line);
        size_t code_end = line;
        while (code_end < end && (edits->text[code_end] != '#' || quoted[code_end]))
            code_end++;
        while (code_end > line && strchr(" \t\f", edits->text[code_end - 1]))
            code_end--;
        if (!quoted[end])
            edit_cut(edits, code_end, end + (code_end == line && end < edits->len));
    }
    free(quoted);
}

/* The children in one field. The caller frees the array. */
static struct span *spans_of(const struct outline *outline, size_t parent, const char *field,
                             size_t *count)
{
    struct span *spans = NULL;
    *count = 0;
    for (size_t at = outline->nodes[parent].child; at; at = outline->nodes[at].next)
        if (strcmp(outline->nodes[at].field, field) == 0)
            *ARRAY_PUSH(spans, *count) =
                (struct span){outline->nodes[at].start, outline->nodes[at].end};
    return spans;
}

static void cut_range(struct edits *edits, const struct span *items, size_t count, size_t first,
                      size_t last)
{
    edit_begin(edits);
    if (last - first + 1 == count)
        edit_put(edits, items[first].start, items[last].end, xstrdup("pass"));
    else
        edit_cut_statements(edits, items[first].start, items[last].end);
}

/* A case has no position of its own, so its span starts after the keyword. */
static void cut_clauses(struct edits *edits, const struct span *items, size_t count, size_t first,
                        size_t last)
{
    (void)count;
    size_t start = edit_line_start(edits, items[first].start);
    edit_begin(edits);
    edit_cut_statements(edits, start, items[last].end);
}

/* Cuts an `else` or `finally`, from the end of what comes before its keyword. */
static void cut_tail(struct edits *edits, size_t parent, struct span tail)
{
    const struct outline_node *nodes = edits->outline->nodes;
    size_t before = 0;
    for (size_t at = nodes[parent].child; at; at = nodes[at].next)
        if (nodes[at].end <= tail.start && nodes[at].end > before)
            before = nodes[at].end;
    edit_begin(edits);
    edit_cut(edits, before, tail.end);
}

void propose_statements(struct edits *edits)
{
    static const char *const fields[] = {"finalbody", "orelse", "cases", "handlers", "body"};
    const struct outline *outline = edits->outline;
    for (size_t at = 0; at < outline->count; at++) {
        for (size_t i = 0; i < ARRAY_LEN(fields) && !node_is_expression(outline, at); i++) {
            size_t count;
            struct span *items = spans_of(outline, at, fields[i], &count);
            if (count > 0 && outline_among(fields[i], "finalbody orelse"))
                cut_tail(edits, at, (struct span){items[0].start, items[count - 1].end});
            edit_bisect(edits, items, count,
                        outline_among(fields[i], "cases handlers") ? cut_clauses : cut_range);
            free(items);
        }
    }
}

static void cut_lines(struct edits *edits, const struct span *lines, size_t count, size_t first,
                      size_t last)
{
    (void)count;
    edit_begin(edits);
    edit_cut(edits, lines[first].start, lines[last].end + (lines[last].end < edits->len));
}

void propose_lines(struct edits *edits)
{
    struct span *lines = NULL;
    size_t count = 0;
    for (size_t at = 0; at < edits->len; at = edit_line_end(edits, at) + 1)
        *ARRAY_PUSH(lines, count) = (struct span){at, edit_line_end(edits, at)};
    edit_bisect(edits, lines, count, cut_lines);
    /* A prompt may take any answer. */
    for (size_t i = 0; i < count; i++) {
        edit_begin(edits);
        edit_cut(edits, lines[i].start, lines[i].end);
    }
    free(lines);
}

/* Puts a block in the place of the statement that holds it. A `return` keeps only its value. */
static void hoist(struct edits *edits, size_t statement, size_t holder, const char *field)
{
    const struct outline *outline = edits->outline;
    const struct outline_node *outer = &outline->nodes[statement];
    size_t count;
    struct span *items = spans_of(outline, holder, field, &count);
    edit_begin(edits);
    if (count == 0)
        return;
    struct span block = {items[0].start, items[count - 1].end};
    free(items);
    size_t outer_indent = outer->start - edit_line_start(edits, outer->start);
    size_t indent = block.start - edit_line_start(edits, block.start);
    edit_cut(edits, outer->start, block.start);
    edit_cut(edits, block.end, outer->end);
    for (size_t line = block.start; (line = edit_line_end(edits, line) + 1) < block.end;)
        if (edit_starts_line(edits, block.start) && strspn(edits->text + line, " \t") >= indent)
            edit_cut(edits, line + outer_indent, line + indent);
    for (size_t at = outline->nodes[holder].child; at; at = outline->nodes[at].next) {
        const struct outline_node *node = &outline->nodes[at];
        if (node_is(outline, at, "Return") && strcmp(node->field, field) == 0 &&
            node_is(outline, statement, "FunctionDef AsyncFunctionDef"))
            edit_put(edits, node->start, node->start + strlen("return") + (node->child != 0),
                     node->child ? NULL : xstrdup("pass"));
    }
}

/* Once a definition's body runs in its place, what called it has to go. */
static void cut_callers(struct edits *edits, size_t definition)
{
    const struct outline *outline = edits->outline;
    const struct outline_node *nodes = outline->nodes;
    for (size_t at = 1, last = 0; at < outline->count; at++) {
        if (nodes[at].start < nodes[definition].end || !node_is(outline, at, "Name Attribute") ||
            strcmp(nodes[at].name, nodes[definition].name) != 0)
            continue;
        size_t statement = at;
        while (statement && !node_is_statement(outline, statement))
            statement = nodes[statement].parent;
        if (statement != last)
            edit_put(edits, nodes[statement].start, nodes[statement].end, xstrdup("pass"));
        last = statement;
    }
}

void propose_blocks(struct edits *edits)
{
    static const char *const fields[] = {"body", "orelse", "finalbody"};
    const struct outline *outline = edits->outline;
    for (size_t at = 1; at < outline->count; at++) {
        bool is_clause = node_is(outline, at, "ExceptHandler match_case");
        if (!is_clause && !node_is_statement(outline, at))
            continue;
        for (size_t i = 0; i < ARRAY_LEN(fields); i++)
            if (outline_child(outline, at, fields[i]))
                hoist(edits, is_clause ? outline->nodes[at].parent : at, at, fields[i]);
        if (node_is(outline, at, "FunctionDef AsyncFunctionDef ClassDef")) {
            hoist(edits, at, at, "body");
            cut_callers(edits, at);
        }
    }
}
