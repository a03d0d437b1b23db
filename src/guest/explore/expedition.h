/* One search, as the question of protocol/exploration.h asks for it. */
#pragma once

#include "guest/objects/walk.h"
#include "policy/policy.h"

struct expedition {
    struct walk walk;
    const struct policy *policy;
    const json_t *question;

    /* What it avoids. The first two are sets, as objects. */
    json_t *attributes;
    json_t *exceptions;
    json_t *owners; /* for each key, the signatures of those from which it is not taken */
    bool avoids_privacy[3];
    bool avoids_items;
};

/* Each adds to the answer what the search finds, and leaves no exception set. They return whether
 * it met a refusal on its way. `scope` is a dictionary of names, the likeliest first. */
bool expedition_from_value(const struct policy *policy, const json_t *question, PyObject *value,
                           json_t *answer);
bool expedition_from_names(const struct policy *policy, const json_t *question, PyObject *scope,
                           json_t *answer);
