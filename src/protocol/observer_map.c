#include "protocol/observer_map.h"

#include <stdlib.h>

const struct text_mark *map_find_text(const struct observer_map *map, uint64_t filename)
{
    for (size_t i = 0; i < map->text_count && i < MAP_TEXT_LIMIT; i++)
        if (map->texts[i].filename == filename)
            return &map->texts[i];
    return NULL;
}

int map_compare_nodes(const void *a, const void *b)
{
    uint64_t first = ((const struct node_mark *)a)->node;
    uint64_t second = ((const struct node_mark *)b)->node;
    return (first > second) - (first < second);
}

const struct node_mark *map_find_node(const struct node_mark *nodes, size_t count, uint64_t node)
{
    return count ? bsearch(&(struct node_mark){.node = node}, nodes, count, sizeof *nodes,
                           map_compare_nodes)
                 : NULL;
}
