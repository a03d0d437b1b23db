#include "policy/yaml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

#include "base/stray.h"
#include "base/suggest.h"
#include "base/text.h"

#define NESTING_LIMIT 32
#define EXPANSION_LIMIT 200000
#define ANCHOR_LIMIT 1000
#define KEY_LIMIT 1000

struct anchor {
    char *name;
    struct yaml_node *node;
};

struct builder {
    struct yaml_tree *tree;
    int first_line;
    struct yaml_node *open[NESTING_LIMIT];
    size_t depth;
    struct anchor *anchors;
    size_t anchor_count;
    struct error *error;
};

const struct yaml_node *yaml_given(const struct yaml_node *map, const char *key)
{
    const struct yaml_node *node = yaml_get(map, key);
    return node && node->kind != NODE_NULL ? node : NULL;
}

const struct yaml_node *yaml_item(const struct yaml_node *list, size_t index)
{
    if (list && list->kind == NODE_LIST)
        return index < list->count ? list->items[index] : NULL;
    return index == 0 ? list : NULL;
}

void yaml_error(const struct yaml_tree *tree, const struct yaml_node *node, struct error *error,
                const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *message = xvasprintf(format, args);
    va_end(args);
    struct buf hint = {0};
    uint32_t stray = node->text ? stray_find(node->text) : 0;
    if (stray) {
        buf_puts(&hint, "; it has ");
        stray_describe(&hint, stray);
    }
    error_set(error, "%s:%d: %s%s", tree->name, node->line, message, buf_text(&hint));
    buf_free(&hint);
    free(message);
}

static struct yaml_node *new_node(struct yaml_tree *tree, enum yaml_kind kind, int line)
{
    struct yaml_node *node = xcalloc(1, sizeof *node);
    *node = (struct yaml_node){.kind = kind, .line = line, .weight = 1};
    *ARRAY_PUSH(tree->nodes, tree->node_count) = node;
    return node;
}

static bool check_key(struct builder *b, const struct yaml_node *map, const struct yaml_node *key)
{
    if (key->kind != NODE_SCALAR)
        return YAML_FAIL(b->tree, key, b->error, "a key must be a word");
    if (map->count / 2 >= KEY_LIMIT)
        return YAML_FAIL(b->tree, key, b->error, "more keys than the limit of %d", KEY_LIMIT);
    return !yaml_get(map, key->text) ||
           YAML_FAIL(b->tree, key, b->error, "the key \"%s\" is given twice", key->text);
}

/* Hangs a finished node on the open collection. */
static bool attach(struct builder *b, struct yaml_node *node)
{
    if (b->depth == 0) {
        if (b->tree->root && node->kind != NODE_NULL)
            return YAML_FAIL(b->tree, node, b->error, "a second document: the file may hold one");
        b->tree->root = b->tree->root ? b->tree->root : node;
        return true;
    }
    struct yaml_node *parent = b->open[b->depth - 1];
    if (parent->kind == NODE_MAP && parent->count % 2 == 0 && !check_key(b, parent, node))
        return false;
    *ARRAY_PUSH(parent->items, parent->count) = node;
    parent->weight += node->weight;
    if (parent->height <= node->height)
        parent->height = node->height + 1;
    if (parent->height > NESTING_LIMIT)
        return YAML_FAIL(b->tree, node, b->error, "nested deeper than the limit of %d",
                         NESTING_LIMIT);
    return parent->weight <= EXPANSION_LIMIT ||
           YAML_FAIL(b->tree, parent, b->error,
                     "with aliases expanded, more values than the limit of %d", EXPANSION_LIMIT);
}

static bool remember(struct builder *b, const yaml_char_t *name, struct yaml_node *node)
{
    if (name && b->anchor_count == ANCHOR_LIMIT)
        return YAML_FAIL(b->tree, node, b->error, "more anchors than the limit of %d",
                         ANCHOR_LIMIT);
    if (name)
        *ARRAY_PUSH(b->anchors, b->anchor_count) =
            (struct anchor){xstrdup((const char *)name), node};
    return true;
}

static bool on_alias(struct builder *b, const char *name, int line)
{
    const struct yaml_node here = {.line = line};
    for (size_t i = b->anchor_count; i-- > 0;) {
        if (strcmp(b->anchors[i].name, name) != 0)
            continue;
        for (size_t level = 0; level < b->depth; level++)
            if (b->open[level] == b->anchors[i].node)
                return YAML_FAIL(b->tree, &here, b->error,
                                 "the alias *%s is inside itself, a cycle", name);
        return attach(b, b->anchors[i].node);
    }
    return YAML_FAIL(b->tree, &here, b->error, "the alias *%s has no anchor", name);
}

static bool on_scalar(struct builder *b, const yaml_event_t *event, int line)
{
    const char *text = (const char *)event->data.scalar.value;
    bool null = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                (!*text || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0);
    struct yaml_node *node = new_node(b->tree, null ? NODE_NULL : NODE_SCALAR, line);
    if (strlen(text) != event->data.scalar.length)
        return YAML_FAIL(b->tree, node, b->error, "a value may not hold a NUL");
    node->quoted = event->data.scalar.style == YAML_SINGLE_QUOTED_SCALAR_STYLE ||
                   event->data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    node->start = event->start_mark.index;
    node->end = event->end_mark.index;
    node->text = null ? NULL : xstrdup(text);
    /* A long value weighs more, or a few aliases of one could fill memory. */
    node->weight += event->data.scalar.length / 64;
    return remember(b, event->data.scalar.anchor, node) && attach(b, node);
}

static bool on_open(struct builder *b, enum yaml_kind kind, const yaml_char_t *anchor, int line)
{
    struct yaml_node *node = new_node(b->tree, kind, line);
    if (b->depth == NESTING_LIMIT)
        return YAML_FAIL(b->tree, node, b->error, "nested deeper than the limit of %d",
                         NESTING_LIMIT);
    b->open[b->depth++] = node;
    return remember(b, anchor, node);
}

static bool on_event(struct builder *b, const yaml_event_t *event)
{
    int line = b->first_line + (int)event->start_mark.line;
    switch (event->type) {
    case YAML_ALIAS_EVENT:
        return on_alias(b, (const char *)event->data.alias.anchor, line);
    case YAML_SCALAR_EVENT:
        return on_scalar(b, event, line);
    case YAML_SEQUENCE_START_EVENT:
        return on_open(b, NODE_LIST, event->data.sequence_start.anchor, line);
    case YAML_MAPPING_START_EVENT:
        return on_open(b, NODE_MAP, event->data.mapping_start.anchor, line);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return b->depth == 0 || attach(b, b->open[--b->depth]);
    default:
        return true;
    }
}

/* What libyaml's message leaves out: a slip that is hard to see, on the line (from 0) of the
 * problem or, for a no-break space, up to it. */
static const char *likely_cause(const char *text, size_t len, size_t line)
{
    const char *end = text + len;
    const char *start = text;
    for (const char *next; line > 0 && (next = memchr(start, '\n', (size_t)(end - start))); line--)
        start = next + 1;
    const char *stop = memchr(start, '\n', (size_t)(end - start));
    stop = stop ? stop : end;
    while (start < stop && *start == ' ')
        start++;
    if (start < stop && *start == '\t')
        return "; indent with spaces, not tabs";
    if (start < stop && *start == '`')
        return "; take out the Markdown fence";
    return memmem(text, (size_t)(stop - text), ":\xc2\xa0", 3)
               ? "; a no-break space follows a colon, where a plain one belongs"
               : "";
}

static bool syntax_error(struct builder *b, const yaml_parser_t *parser, const char *text,
                         size_t len)
{
    struct yaml_node here = {.line = b->first_line + (int)parser->problem_mark.line};
    /* The reader reports an offset instead of a line. */
    for (size_t i = 0; parser->error == YAML_READER_ERROR && i < parser->problem_offset && i < len;
         i++)
        here.line += text[i] == '\n';
    return YAML_FAIL(b->tree, &here, b->error, "not valid YAML: %s%s%s%s",
                     parser->problem ? parser->problem : "out of memory",
                     parser->context ? " " : "", parser->context ? parser->context : "",
                     likely_cause(text, len, (size_t)(here.line - b->first_line)));
}

bool yaml_tree_parse(struct yaml_tree *tree, const char *name, int first_line, const char *text,
                     size_t len, struct error *error)
{
    *tree = (struct yaml_tree){.name = xstrdup(name)};
    struct builder b = {.tree = tree, .first_line = first_line, .error = error};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return FAIL(error, "%s: out of memory", name);
    yaml_parser_set_input_string(&parser, (const unsigned char *)(text ? text : ""), len);

    bool ok = true;
    for (bool more = true; ok && more;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            ok = syntax_error(&b, &parser, text ? text : "", len);
            break;
        }
        more = event.type != YAML_STREAM_END_EVENT;
        ok = on_event(&b, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    for (size_t i = 0; i < b.anchor_count; i++)
        free(b.anchors[i].name);
    free(b.anchors);
    if (!tree->root)
        tree->root = new_node(tree, NODE_NULL, first_line);
    return ok;
}

void yaml_tree_free(struct yaml_tree *tree)
{
    for (size_t i = 0; i < tree->node_count; i++) {
        free(tree->nodes[i]->text);
        free(tree->nodes[i]->items);
        free(tree->nodes[i]);
    }
    free(tree->nodes);
    free(tree->name);
    *tree = (struct yaml_tree){0};
}

const struct yaml_node *yaml_get(const struct yaml_node *map, const char *key)
{
    for (size_t i = 0; map && map->kind == NODE_MAP && i + 1 < map->count; i += 2)
        if (strcmp(map->items[i]->text, key) == 0)
            return map->items[i + 1];
    return NULL;
}

bool yaml_check_keys(const struct yaml_tree *tree, const struct yaml_node *map,
                     const char *const *known, size_t count, struct error *error)
{
    if (map->kind != NODE_MAP && map->kind != NODE_NULL)
        return YAML_FAIL(tree, map, error, "expected keys with values here, such as \"%s: ...\"",
                         count ? known[0] : "name");
    for (size_t i = 0; i < map->count; i += 2) {
        const struct yaml_node *key = map->items[i];
        if (text_index(key->text, known, count) < 0)
            return FAIL(error, "unknown key \"%s\"", key->text) ||
                   suggest_word(error, "the nearest known key is", "\"", key->text, known, count) ||
                   YAML_FAIL(tree, key, error, "%s", error->message);
    }
    return true;
}

bool yaml_to_bool(const struct yaml_tree *tree, const struct yaml_node *node, const char *what,
                  bool *value, struct error *error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; node->text && i < ARRAY_LEN(words); i++) {
        if (strcasecmp(node->text, words[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return YAML_FAIL(tree, node, error, "%s must be true or false", what);
}

bool yaml_to_number(const struct yaml_tree *tree, const struct yaml_node *node, const char *what,
                    double *value, struct error *error)
{
    char *end = NULL;
    *value = node->text ? strtod(node->text, &end) : 0;
    return (end && end != node->text && !*end && isfinite(*value)) ||
           YAML_FAIL(tree, node, error, "%s must be a number", what);
}
