#include "guest/survey/echo.h"

#include "base/buf.h"
#include "guest/ast/tree.h"
#include "guest/survey/source_probe.h"

/* The first bare expression from `at` on; tree->count if there is none. */
static int next_expression(const struct tree *tree, int at)
{
    while (at < tree->count && !probe_is(tree->nodes[at].object, "Expr")) {
        enum kind kind = tree->nodes[at].kind;
        at = kind == KIND_FUNCTION || kind == KIND_CLASS ? tree->nodes[at].end : at + 1;
    }
    return at;
}

bool echo_has_expression(PyObject *tree)
{
    struct tree flat;
    bool found = tree_build(&flat, tree) && next_expression(&flat, 0) < flat.count;
    tree_free(&flat);
    return found;
}

/* The prompt keeps the last value in `_`, behind any variable of that name. */
static bool reads_last_value(const struct tree *tree)
{
    bool reads = false;
    for (int at = 0; at < tree->count; at++) {
        const struct node *node = &tree->nodes[at];
        if (node->kind != KIND_NAME || strcmp(name_text(node->text), "_") != 0)
            continue;
        bool stores = node_kind_at(node, KEY_CTX) == KIND_STORE;
        if (stores && !probe_is(tree_parent(tree, at)->object, "comprehension"))
            return false;
        reads |= !stores;
    }
    return reads;
}

struct rewriter {
    struct buf out;
    const char *copied; /* the code before this is in `out` */
    const char *line;   /* the start of line `number` */
    int number;
};

static void copy_up_to(struct rewriter *rewriter, int line, int column)
{
    for (; rewriter->number < line; rewriter->number++)
        rewriter->line = strchr(rewriter->line, '\n') + 1;
    const char *end = rewriter->line + column;
    buf_add(&rewriter->out, rewriter->copied, (size_t)(end - rewriter->copied));
    rewriter->copied = end;
}

/* At the top, but for imports from __future__, which must come first. */
static void add_function(struct rewriter *rewriter, const struct tree *tree, int first_use,
                         const char *name)
{
    int line = 1, use = node_number(&tree->nodes[first_use], KEY_LINENO);
    FOR_CHILDREN (child, tree, 0) {
        const struct node *node = &tree->nodes[child];
        if (node->kind == KIND_IMPORT_FROM && strcmp(name_text(node->text), "__future__") == 0 &&
            node_number(node, KEY_END_LINENO) < use)
            line = node_number(node, KEY_END_LINENO) + 1;
    }
    bool keeps = reads_last_value(tree);
    copy_up_to(rewriter, line, 0);
    buf_printf(&rewriter->out,
               "def %s(value):\n%s    if value is not None:\n%s        print(repr(value))\n", name,
               keeps ? "    global _\n" : "", keeps ? "        _ = value\n" : "");
}

char *echo_add(const char *code, size_t *count)
{
    struct rewriter rewriter = {.copied = code, .line = code, .number = 1};
    char name[32] = "echo";
    for (unsigned number = 2; strstr(code, name); number *= 3)
        snprintf(name, sizeof name, "echo%u", number);
    PyObject *parsed = probe_parse(code, NULL);
    struct tree tree = {0};
    bool built = parsed && tree_build(&tree, parsed);
    for (int at = 0; built && (at = next_expression(&tree, at + 1)) < tree.count;) {
        const struct node *node = &tree.nodes[at];
        PyObject *value = probe_field(node->object, "value");
        if (strcmp(probe_text(probe_field(value, "func"), "id"), "print") == 0)
            continue;
        if (++*count == 1)
            add_function(&rewriter, &tree, at, name);
        bool is_tuple = probe_is(value, "Tuple");
        copy_up_to(&rewriter, node_number(node, KEY_LINENO), node_number(node, KEY_COL_OFFSET));
        buf_printf(&rewriter.out, "%s(%s", name, is_tuple ? "(" : "");
        copy_up_to(&rewriter, node_number(node, KEY_END_LINENO),
                   node_number(node, KEY_END_COL_OFFSET));
        buf_puts(&rewriter.out, is_tuple ? "))" : ")");
    }
    buf_puts(&rewriter.out, rewriter.copied);
    tree_free(&tree);
    return buf_take(&rewriter.out);
}
