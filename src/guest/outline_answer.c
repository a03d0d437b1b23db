#include "guest/outline_answer.h"

#include "base/buf.h"
#include "base/json.h"
#include "guest/ast/tree.h"

#define NODE_LIMIT 12000
#define NAME_LIMIT 64
#define ANSWER_LIMIT (MIB - KIB)

struct line_reader {
    const char *source;
    size_t len;
    size_t *starts;
    size_t count;
};

static size_t offset_of(const struct line_reader *lines, const struct node *node, enum key line_key,
                        enum key column_key)
{
    int line = node_number(node, line_key), column = node_number(node, column_key);
    if (line < 1 || (size_t)line > lines->count || column < 0)
        return 0;
    size_t offset = lines->starts[line - 1] + (size_t)column;
    return offset < lines->len ? offset : lines->len;
}

/* To CPython a definition starts after its decorators. */
static size_t start_of(const struct line_reader *lines, const struct tree *tree, int at)
{
    bool decorated = at + 1 < tree->nodes[at].end && tree->nodes[at + 1].role == ROLE_DECORATOR;
    size_t start = offset_of(lines, &tree->nodes[at + decorated], KEY_LINENO, KEY_COL_OFFSET);
    while (decorated && start > 0 && lines->source[start] != '@')
        start--;
    return start;
}

static void add_node(struct buf *out, const struct line_reader *lines, const struct tree *tree,
                     int at, int parent)
{
    const struct node *node = &tree->nodes[at];
    PyObject *keywords =
        node->kind == KIND_MATCH_CLASS ? grammar_get(node->object, KEY_KWD_ATTRS) : NULL;
    bool has_keyword = keywords && PyList_GET_SIZE(keywords) > 0;
    const char *name = name_text(has_keyword ? PyList_GET_ITEM(keywords, 0) : node->text);
    json_t *row = json_pack("[ssiIIo]", Py_TYPE(node->object)->tp_name,
                            node->field ? name_text(node->field->name) : "", parent,
                            (json_int_t)start_of(lines, tree, at),
                            (json_int_t)offset_of(lines, node, KEY_END_LINENO, KEY_END_COL_OFFSET),
                            json_text(strlen(name) <= NAME_LIMIT ? name : ""));
    char *text = json_dumps(row, JSON_COMPACT);
    buf_printf(out, "%s%s", at ? "," : "", text);
    free(text);
    json_decref(row);
}

static bool holds_statements(const struct node *node)
{
    return node->kind == KIND_HANDLER || node->kind == KIND_CASE ||
           grammar_type_of(node->object)->is_statement;
}

static char *describe(const struct tree *tree, const struct line_reader *lines)
{
    struct buf out = {0};
    int *numbers = xcalloc((size_t)tree->count, sizeof *numbers);
    buf_puts(&out, "{\"nodes\":[");
    for (int at = 0, written = 0; at < tree->count && out.len < ANSWER_LIMIT; at++) {
        const struct node *node = &tree->nodes[at];
        if (at > 0 && tree->count > NODE_LIMIT && !holds_statements(node))
            continue;
        numbers[at] = written++;
        add_node(&out, lines, tree, at, numbers[node->parent]);
    }
    buf_puts(&out, "]}");
    free(numbers);
    return buf_take(&out);
}

char *outline_answer(PyObject *tree, const char *source)
{
    struct line_reader lines = {.source = source, .len = strlen(source)};
    *ARRAY_PUSH(lines.starts, lines.count) = 0;
    for (const char *end = source; (end = strchr(end, '\n')); end++)
        *ARRAY_PUSH(lines.starts, lines.count) = (size_t)(end + 1 - source);
    struct tree flat;
    char *answer = tree_build(&flat, tree) ? describe(&flat, &lines) : NULL;
    tree_free(&flat);
    free(lines.starts);
    return answer;
}
