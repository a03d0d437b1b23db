/* The pass that puts a variable's value, a function's body or a module's name where it is used. */
#include "research/minimize/edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/buf.h"

/* With more uses than this, the text hardly ever gets shorter. */
#define USE_LIMIT 8

struct uses {
    size_t nodes[USE_LIMIT];
    size_t count;
};

/* The mentions of a name outside `definition`, from `from` until it is next assigned. None if there
 * are too many. */
static struct uses uses_of(const struct outline *outline, const char *name, size_t definition,
                           size_t from)
{
    struct uses uses = {0};
    const struct outline_node *nodes = outline->nodes, *own = &nodes[definition];
    for (size_t at = from; *name && at < outline->count; at++) {
        if (strcmp(nodes[at].name, name) != 0 || !node_is(outline, at, "Name") ||
            (nodes[at].start >= own->start && nodes[at].end <= own->end))
            continue;
        if (outline_among(nodes[at].field, "target targets"))
            break;
        if (uses.count == USE_LIMIT)
            return (struct uses){0};
        uses.nodes[uses.count++] = at;
    }
    return uses;
}

static char *text_of(const struct edits *edits, size_t at)
{
    const struct outline_node *node = &edits->outline->nodes[at];
    bool binds_tightly = node_is(edits->outline, at,
                                 "Name Attribute Call Subscript Constant JoinedStr List Dict Set "
                                 "ListComp DictComp SetComp GeneratorExp");
    return xasprintf(binds_tightly ? "%.*s" : "(%.*s)", (int)(node->end - node->start),
                     edits->text + node->start);
}

static void replace(struct edits *edits, size_t at, char *text)
{
    edit_put(edits, edits->outline->nodes[at].start, edits->outline->nodes[at].end, text);
}

static void inline_variable(struct edits *edits, size_t statement)
{
    const struct outline *outline = edits->outline;
    size_t value = outline_child(outline, statement, "value");
    size_t target = value ? outline->nodes[value].next : 0;
    if (!target || !node_is(outline, target, "Name"))
        return;
    struct uses uses = uses_of(outline, outline->nodes[target].name, statement, statement);
    edit_begin(edits);
    for (size_t i = 0; i < uses.count; i++)
        replace(edits, uses.nodes[i], text_of(edits, value));
    if (uses.count > 0)
        edit_cut_statements(edits, outline->nodes[statement].start, outline->nodes[statement].end);
}

static void drop_alias(struct edits *edits, size_t alias)
{
    const struct outline_node *node = &edits->outline->nodes[alias];
    const char *text = edits->text + node->start;
    const char *keyword = memmem(text, node->end - node->start, " as ", strlen(" as "));
    if (!keyword)
        return;
    const char *given = keyword + strlen(" as ");
    char *name = xmemdup(given, (size_t)(edits->text + node->end - given));
    struct uses uses = uses_of(edits->outline, name, alias, alias);
    edit_begin(edits);
    edit_cut(edits, (size_t)(keyword - edits->text), node->end);
    for (size_t i = 0; i < uses.count; i++)
        replace(edits, uses.nodes[i], xstrdup(node->name));
    free(name);
}

/* Appends a statement's lines for another indentation, which follows the last of them too. */
static void add_moved(struct buf *out, const struct edits *edits, size_t statement,
                      const char *indent)
{
    const struct outline_node *node = &edits->outline->nodes[statement];
    size_t margin = strspn(edits->text + edit_line_start(edits, node->start), " \t");
    for (size_t at = node->start; at < node->end;) {
        size_t end = edit_line_end(edits, at);
        end = end < node->end ? end : node->end;
        buf_printf(out, "%.*s\n%s", (int)(end - at), edits->text + at, indent);
        at = end + 1;
        if (at < node->end && strspn(edits->text + at, " \t") >= margin)
            at += margin;
    }
}

static void add_arguments(struct buf *out, const struct edits *edits, size_t function, size_t call,
                          const char *indent)
{
    const struct outline *outline = edits->outline;
    size_t parameter = outline_child(outline, outline_child(outline, function, "args"), "args");
    size_t argument = outline_child(outline, call, "args");
    for (; parameter && argument && node_is_expression(outline, argument);
         parameter = outline->nodes[parameter].next, argument = outline->nodes[argument].next) {
        char *value = text_of(edits, argument);
        buf_printf(out, "%s = %s\n%s", outline->nodes[parameter].name, value, indent);
        free(value);
    }
}

/* The body goes before the statement with the only call, and what it returns into the call. */
static void inline_function(struct edits *edits, size_t function)
{
    const struct outline *outline = edits->outline;
    const struct outline_node *nodes = outline->nodes;
    struct uses uses = uses_of(outline, nodes[function].name, function, 1);
    if (uses.count != 1 || strcmp(nodes[uses.nodes[0]].field, "func") != 0)
        return;
    size_t call = nodes[uses.nodes[0]].parent, caller = call, result = 0;
    while (caller && !node_is_statement(outline, caller))
        caller = nodes[caller].parent;
    const char *line = edits->text + edit_line_start(edits, nodes[caller].start);
    char *indent = xmemdup(line, strspn(line, " \t"));
    struct buf before = {0};
    add_arguments(&before, edits, function, call, indent);
    for (size_t at = outline_child(outline, function, "body"); at; at = nodes[at].next) {
        if (node_is(outline, at, "Return"))
            result = nodes[at].child;
        else
            add_moved(&before, edits, at, indent);
    }
    edit_begin(edits);
    edit_cut_statements(edits, nodes[function].start, nodes[function].end);
    edit_put(edits, nodes[caller].start, nodes[caller].start, buf_take(&before));
    replace(edits, call, result ? text_of(edits, result) : xstrdup("0"));
    free(indent);
}

void propose_inlining(struct edits *edits)
{
    for (size_t at = edits->outline->count; at-- > 1;) {
        if (node_is(edits->outline, at, "Assign AnnAssign"))
            inline_variable(edits, at);
        else if (node_is(edits->outline, at, "alias"))
            drop_alias(edits, at);
        else if (node_is(edits->outline, at, "FunctionDef"))
            inline_function(edits, at);
    }
}
