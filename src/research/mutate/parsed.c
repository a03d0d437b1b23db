#include "research/mutate/parsed.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static void note_use(struct parsed *code, const char *name, unsigned use)
{
    json_object_set_new(code->names, name,
                        json_integer(parsed_uses(code, name) | use | NAME_MENTIONED));
}

static void note_names(struct parsed *code, size_t at)
{
    const struct outline *outline = &code->outline;
    if (node_is(outline, at, "Name")) {
        note_use(code, outline->nodes[at].name, parsed_is_read(code, at) ? 0 : NAME_BOUND);
    } else if (node_is(outline, at, "alias")) {
        char *name = parsed_bound_name(code, at);
        note_use(code, name, NAME_BOUND | NAME_IMPORTED);
        free(name);
    } else if (node_is(outline, at,
                       "FunctionDef AsyncFunctionDef ClassDef arg ExceptHandler MatchAs MatchStar "
                       "MatchMapping")) {
        note_use(code, outline->nodes[at].name, NAME_BOUND);
    }
}

bool parsed_read(struct parsed *code, const char *text, const char *answer, struct error *error)
{
    *code = (struct parsed){.text = xstrdup(text), .len = strlen(text), .names = json_object()};
    if (!outline_parse(&code->outline, answer, code->len, error))
        return false;
    for (size_t at = 1; at < code->outline.count; at++)
        note_names(code, at);
    return true;
}

void parsed_free(struct parsed *code)
{
    free(code->text);
    outline_free(&code->outline);
    json_decref(code->names);
    *code = (struct parsed){0};
}

unsigned parsed_uses(const struct parsed *code, const char *name)
{
    return (unsigned)json_integer_value(json_object_get(code->names, name));
}

bool parsed_is_read(const struct parsed *code, size_t at)
{
    const struct outline_node *nodes = code->outline.nodes;
    while (node_is(&code->outline, nodes[at].parent, "Tuple List Starred"))
        at = nodes[at].parent;
    return !outline_among(nodes[at].field, "target targets optional_vars") &&
           !node_is(&code->outline, nodes[at].parent, "MatchValue MatchMapping");
}

bool parsed_is_free_name(const struct parsed *code, size_t at)
{
    const struct outline_node *node = &code->outline.nodes[at];
    return parsed_uses(code, node->name) == NAME_MENTIONED && strcmp(node->field, "cls") != 0;
}

struct span parsed_name_span(const struct parsed *code, size_t at)
{
    const struct outline_node *node = &code->outline.nodes[at];
    size_t len = strlen(node->name), start = node->start;
    if (node_is(&code->outline, at, "Attribute") && node->end >= len)
        start = node->end - len;
    if (node_is(&code->outline, at, "ImportFrom"))
        start += strspn(code->text + start, "from");
    start += strspn(code->text + start, " \t");
    bool spelled = start + len <= node->end && memcmp(code->text + start, node->name, len) == 0;
    return (struct span){start, spelled ? start + len : start};
}

size_t parsed_dot(const struct parsed *code, size_t at)
{
    const struct outline_node *node = &code->outline.nodes[at];
    size_t dot = node->end;
    while (dot > node->start && text_is_word_byte(code->text[dot - 1]))
        dot--;
    while (dot > node->start && strchr(" \t\n\\", code->text[dot - 1]))
        dot--;
    return dot > node->start && code->text[dot - 1] == '.' ? dot - 1 : 0;
}

/* Where the alias's last word starts. */
static size_t last_word(const struct parsed *code, size_t alias)
{
    const struct outline_node *node = &code->outline.nodes[alias];
    size_t start = node->end;
    while (start > node->start && !strchr(" \t\n", code->text[start - 1]))
        start--;
    return start;
}

bool parsed_has_as(const struct parsed *code, size_t alias)
{
    return last_word(code, alias) > code->outline.nodes[alias].start;
}

char *parsed_bound_name(const struct parsed *code, size_t alias)
{
    const struct outline_node *node = &code->outline.nodes[alias];
    size_t start = last_word(code, alias);
    return parsed_has_as(code, alias) ? xmemdup(code->text + start, node->end - start)
                                      : xmemdup(node->name, strcspn(node->name, "."));
}

static char first_quote(const struct parsed *code, size_t at)
{
    const char *text = code->text + code->outline.nodes[at].start;
    return text[strspn(text, "bBfFrRtTuU")];
}

char parsed_quote(const struct parsed *code, size_t at)
{
    for (size_t outer = at; outer; outer = code->outline.nodes[outer].parent)
        if (node_is(&code->outline, outer, "JoinedStr TemplateStr") &&
            first_quote(code, outer) == '"')
            return '\'';
    return '"';
}

bool parsed_literal(const struct parsed *code, size_t at, struct buf *value, bool *is_bytes)
{
    const struct outline_node *node = &code->outline.nodes[at];
    const char *text = code->text + node->start;
    size_t prefix = strspn(text, "bBrRuU"), len = node->end - node->start;
    if (len < prefix + 3 || !strchr("'\"", text[prefix]) || !parsed_is_read(code, at) ||
        node_is(&code->outline, node->parent, "JoinedStr TemplateStr Expr"))
        return false;
    *is_bytes = strcspn(text, "bB") < prefix;
    const char *inside = text + prefix + 1;
    size_t inside_len = len - prefix - 2;
    if (*node->name)
        buf_puts(value, node->name);
    else if (strcspn(inside, (char[]){'\\', text[prefix], '\0'}) == inside_len)
        buf_add(value, inside, inside_len);
    return value->len > 0;
}
