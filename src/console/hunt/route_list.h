/* The list in a hunt's routes pane: the findings, worst first, and then the tree of objects. The
 * selection stays on its item while the hunt adds others. */
#pragma once

#include "console/hunt/object_tree.h"
#include "console/screen/pager.h"

/* Zero-initialise it. */
struct route_list {
    struct pager pager;
    struct buf filter;
    struct object_tree tree;
    size_t *findings; /* for each of the first lines, its index in the hunt */
    size_t finding_count;
};

/* Makes the lines anew. */
void route_list_update(struct route_list *list, const struct hunt *hunt);
/* Narrows it down to what matches the words; "" shows it all again. */
void route_list_filter(struct route_list *list, const struct hunt *hunt, const char *words);
/* Each is NULL unless the selected line is of its kind. */
const struct finding *route_list_finding(const struct route_list *list, const struct hunt *hunt);
const struct reached_object *route_list_object(const struct route_list *list,
                                               const struct hunt *hunt);
/* Unfolds the selected object, or goes to its first child if it is unfolded. In a list that was
 * narrowed down, this and the next show the object among all the others. */
void route_list_go_in(struct route_list *list, const struct hunt *hunt);
/* Folds the selected object, or goes to its parent if it is folded. */
void route_list_go_out(struct route_list *list, const struct hunt *hunt);
/* Frees the contents and zeroes it. */
void route_list_free(struct route_list *list);
