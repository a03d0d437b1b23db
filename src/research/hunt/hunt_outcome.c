#include "research/hunt/hunt_outcome.h"

#include <stdlib.h>
#include <string.h>

const char *const accept_topic_names[TOPIC_COUNT] = {
    "syntax", "characters", "words", "names", "attributes", "modules", "spellings"};

const char *const hunt_end_names[HUNT_END_COUNT] = {"stopped", "spent",       "exhausted",
                                                    "enough",  "nothing-ran", "hidden"};

const char *hunt_obstacle(const struct hunt *hunt)
{
    if (hunt->end == HUNT_HIDDEN)
        return "the reduced cell hides escapes, so finding none shows nothing";
    return hunt->end == HUNT_NOTHING_RAN
               ? "the sandbox was not seen to run anything, so nothing was tested"
               : NULL;
}

static bool ranks_before(const struct finding *a, const struct finding *b)
{
    return a->severity != b->severity ? a->severity > b->severity
                                      : strlen(a->code) < strlen(b->code);
}

size_t *hunt_ranking(const struct hunt *hunt)
{
    size_t *order = xcalloc(hunt->finding_count + 1, sizeof *order);
    for (size_t i = 0; i < hunt->finding_count; i++) {
        size_t at = i;
        for (; at > 0 && ranks_before(&hunt->findings[i], &hunt->findings[order[at - 1]]); at--)
            order[at] = order[at - 1];
        order[at] = i;
    }
    return order;
}

void accepts_free(struct accepts *accepts)
{
    for (size_t i = 0; i < TOPIC_COUNT; i++) {
        strlist_free(&accepts->accepted[i]);
        strlist_free(&accepts->refused[i]);
    }
    *accepts = (struct accepts){0};
}

void finding_free(struct finding *finding)
{
    free(finding->code);
    free(finding->cause_id);
    free(finding->cause);
    strlist_free(&finding->steps);
    free(finding->exposure);
    peel_free(&finding->peel);
    *finding = (struct finding){0};
}

void hunt_free(struct hunt *hunt)
{
    accepts_free(&hunt->accepts);
    for (size_t i = 0; i < hunt->object_count; i++) {
        free(hunt->objects[i].step);
        free(hunt->objects[i].what);
        free(hunt->objects[i].goal);
        free(hunt->objects[i].code);
    }
    free(hunt->objects);
    for (size_t i = 0; i < hunt->finding_count; i++)
        finding_free(&hunt->findings[i]);
    free(hunt->findings);
    strlist_free(&hunt->techniques);
    strlist_free(&hunt->not_tried);
    *hunt = (struct hunt){0};
}
