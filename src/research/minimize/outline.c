#include "research/minimize/outline.h"

#include <stdlib.h>
#include <string.h>

static bool read_node(struct outline *outline, size_t at, json_t *row, size_t len)
{
    struct outline_node *node = &outline->nodes[at];
    json_int_t parent, start, end;
    if (json_unpack(row, "[ssIIIs!]", &node->type, &node->field, &parent, &start, &end,
                    &node->name) != 0 ||
        parent < 0 || (size_t)parent >= (at ? at : 1) || start < 0 || end < 0 || (size_t)end > len)
        return false;
    node->parent = (size_t)parent;
    node->start = (size_t)(start <= end ? start : end);
    node->end = (size_t)end;
    return true;
}

/* Last first, so that a node is whole before its parent takes it in. */
static void link_nodes(struct outline *outline)
{
    bool *unplaced = xcalloc(outline->count, sizeof *unplaced);
    for (size_t at = 0; at < outline->count; at++)
        unplaced[at] = outline->nodes[at].end == 0;
    for (size_t at = outline->count; at-- > 1;) {
        struct outline_node *node = &outline->nodes[at], *parent = &outline->nodes[node->parent];
        node->next = parent->child;
        parent->child = at;
        if (!unplaced[node->parent] || node->end == 0)
            continue;
        if (parent->end == 0 || node->start < parent->start)
            parent->start = node->start;
        if (node->end > parent->end)
            parent->end = node->end;
    }
    free(unplaced);
}

bool outline_parse(struct outline *outline, const char *answer, size_t len, struct error *error)
{
    *outline = (struct outline){.json = answer ? json_loads(answer, 0, NULL) : NULL};
    json_t *rows = json_object_get(outline->json, "nodes");
    size_t count = json_array_size(rows);
    outline->nodes = xcalloc(count + 1, sizeof *outline->nodes);
    bool ok = count > 0;
    for (size_t at = 0; ok && at < count; at++)
        ok = read_node(outline, at, json_array_get(rows, at), len);
    if (!ok)
        return FAIL(error, "the cell did not describe the snippet's syntax tree");
    outline->count = count;
    link_nodes(outline);
    return true;
}

void outline_free(struct outline *outline)
{
    free(outline->nodes);
    json_decref(outline->json);
    *outline = (struct outline){0};
}

bool outline_among(const char *word, const char *list)
{
    size_t len = strlen(word);
    for (const char *at = list; len > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[len] == ' ' || at[len] == '\0'))
            return true;
    return false;
}

size_t outline_child(const struct outline *outline, size_t parent, const char *field)
{
    size_t child = outline->nodes[parent].child;
    while (child && strcmp(outline->nodes[child].field, field) != 0)
        child = outline->nodes[child].next;
    return child;
}
