#include "console/hunt/object_tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define NONE NO_PARENT
/* Deeper rows are indented no further, so that their text stays on the screen. */
#define DEEPEST_INDENT 16

struct tree_node {
    size_t first_child;
    size_t next_sibling;
    size_t below;
    size_t dangerous;
    bool leads_to_match;
};

static bool matches(const struct reached_object *object, const char *words)
{
    return strcasestr(object->step, words) || strcasestr(object->what, words) ||
           (object->goal &&
            (strcasestr(object->goal, words) || strcasecmp(words, OBJECT_TREE_DANGEROUS) == 0));
}

/* The node after the last object's stands for the parent of those that have none. */
static size_t parent_of(const struct hunt *hunt, size_t object)
{
    size_t parent = hunt->objects[object].parent;
    return parent == NO_PARENT ? hunt->object_count : parent;
}

/* A parent comes before its children, so one pass backwards gives each its totals. */
static struct tree_node *make_nodes(const struct hunt *hunt, const char *words)
{
    struct tree_node *nodes = xcalloc(hunt->object_count + 1, sizeof *nodes);
    for (size_t i = 0; i <= hunt->object_count; i++)
        nodes[i].first_child = nodes[i].next_sibling = NONE;
    for (size_t i = hunt->object_count; i-- > 0;) {
        struct tree_node *parent = &nodes[parent_of(hunt, i)];
        nodes[i].leads_to_match |= !*words || matches(&hunt->objects[i], words);
        parent->leads_to_match |= nodes[i].leads_to_match;
        parent->below += nodes[i].below + 1;
        parent->dangerous += nodes[i].dangerous + (hunt->objects[i].goal != NULL);
    }
    return nodes;
}

/* Puts those of one sort in front of their siblings, in the order in which they were reached. */
static void link_children(struct tree_node *nodes, const struct hunt *hunt, bool dangerous)
{
    for (size_t i = hunt->object_count; i-- > 0;) {
        if (!nodes[i].leads_to_match || dangerous != (nodes[i].dangerous || hunt->objects[i].goal))
            continue;
        struct tree_node *parent = &nodes[parent_of(hunt, i)];
        nodes[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
}

void object_tree_lay_out(struct object_tree *tree, const struct hunt *hunt, const char *words)
{
    struct tree_node *nodes = make_nodes(hunt, words);
    link_children(nodes, hunt, false);
    link_children(nodes, hunt, true);
    tree->row_count = 0;
    size_t depth = 0;
    for (size_t at = nodes[hunt->object_count].first_child; at != NONE;) {
        const struct tree_node *node = &nodes[at];
        bool is_open = node->first_child != NONE &&
                       (*words || (at < tree->unfolded_count && tree->unfolded[at]));
        *ARRAY_PUSH(tree->rows, tree->row_count) =
            (struct object_row){at, depth, node->below, node->dangerous, is_open};
        for (; !is_open && depth > 0 && nodes[at].next_sibling == NONE; depth--)
            at = hunt->objects[at].parent;
        at = is_open ? node->first_child : nodes[at].next_sibling;
        depth += is_open;
    }
    free(nodes);
}

void object_tree_unfold(struct object_tree *tree, const struct hunt *hunt, size_t object,
                        bool unfolded)
{
    while (tree->unfolded_count <= object)
        *ARRAY_PUSH(tree->unfolded, tree->unfolded_count) = false;
    tree->unfolded[object] = unfolded;
    while ((object = hunt->objects[object].parent) != NO_PARENT)
        tree->unfolded[object] = true;
}

/* What says that it is dangerous comes before the signature, which a narrow pane may cut off. */
void object_tree_row_text(struct buf *out, struct style style, const struct hunt *hunt,
                          const struct object_row *row)
{
    const struct reached_object *object = &hunt->objects[row->object];
    int indent = 2 * (int)(row->depth < DEEPEST_INDENT ? row->depth : DEEPEST_INDENT);
    buf_printf(out, "%*s%c ", indent, "", row->is_open ? '-' : row->below ? '+' : ' ');
    style_printf(out, style, object->goal ? TONE_BAD : TONE_PLAIN, "%s", object->step);
    if (object->goal)
        style_printf(out, style, TONE_BAD, "  ! " OBJECT_TREE_DANGEROUS ": %s", object->goal);
    if (row->dangerous && !row->is_open)
        style_printf(out, style, TONE_WARN, "  ! leads to %zu " OBJECT_TREE_DANGEROUS,
                     row->dangerous);
    style_printf(out, style, TONE_FAINT, "  %s", object->what);
    if (row->below && !row->is_open)
        style_printf(out, style, TONE_FAINT, " (%zu below)", row->below);
    /* Siblings may take one step, each in its own spelling. */
    const char *last_line = strrchr(object->code, '\n');
    if (row->depth && !text_ends_with(object->code, object->step))
        style_printf(out, style, TONE_FAINT, "  as %s", last_line ? last_line + 1 : object->code);
    buf_putc(out, '\n');
}

void object_tree_free(struct object_tree *tree)
{
    free(tree->unfolded);
    free(tree->rows);
    *tree = (struct object_tree){0};
}
