#include "supervisor/secrets/dependence.h"

#include <stdlib.h>

void dependence_begin(struct dependence *dependence, const struct sample *secret,
                      const struct sample *twin)
{
    *dependence = (struct dependence){0};
    if (sample_equals(secret, twin))
        return;
    struct mark_set sets[2] = {marks_of(secret), marks_of(twin)};
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < sets[side].size; i++)
            if (sets[side].slots[i] && !mark_set_has(&sets[1 - side], sets[side].slots[i]))
                *ARRAY_PUSH(dependence->marks[side], dependence->counts[side]) =
                    sets[side].slots[i];
    free(sets[0].slots);
    free(sets[1].slots);
}

void dependence_add(struct dependence *dependence, const struct sample *sample, bool with_twin)
{
    struct mark_set set = marks_of(sample);
    for (size_t side = 0; side < 2; side++) {
        size_t kept = 0;
        for (size_t i = 0; i < dependence->counts[side]; i++)
            if (mark_set_has(&set, dependence->marks[side][i]) == (side == with_twin))
                dependence->marks[side][kept++] = dependence->marks[side][i];
        dependence->counts[side] = kept;
    }
    free(set.slots);
}

size_t dependence_marks(const struct dependence *dependence)
{
    return dependence->counts[0] + dependence->counts[1];
}

struct mark_set dependence_mark_set(const struct dependence *dependence)
{
    struct mark_set set = mark_set_new(2 * dependence_marks(dependence));
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < dependence->counts[side]; i++)
            mark_set_add(&set, dependence->marks[side][i]);
    return set;
}

size_t dependence_departures(const struct dependence *dependence, const struct sample *sample)
{
    struct mark_set set = marks_of(sample);
    size_t departures = 0;
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < dependence->counts[side]; i++)
            departures += mark_set_has(&set, dependence->marks[side][i]) == (side == 1);
    free(set.slots);
    return departures;
}

void dependence_free(struct dependence *dependence)
{
    free(dependence->marks[0]);
    free(dependence->marks[1]);
    *dependence = (struct dependence){0};
}
