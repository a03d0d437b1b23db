#include "model/event.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"

#define RULE_ID(name, layer, id) id,
#define RULE_LAYER(name, layer, id) LAYER_##layer,

const char *const layer_names[LAYER_COUNT] = {"ast", "preamble", "landlock", "seccomp", "rlimit"};
const char *const rule_ids[RULE_COUNT] = {RULES(RULE_ID)};
const char *const action_names[ACTION_COUNT] = {"denied", "observed", "quiet"};

enum layer rule_layer(enum rule rule)
{
    static const enum layer layers[RULE_COUNT] = {RULES(RULE_LAYER)};
    return layers[rule];
}

bool rule_is_targets(enum rule rule)
{
    return rule == RULE_TARGET_FILTER || rule == RULE_TARGET_HOOK || rule_is_reported(rule);
}

bool rule_is_reported(enum rule rule)
{
    return rule == RULE_TARGET_CHECK || rule == RULE_TARGET_REFUSED;
}

bool layer_parse(const char *name, enum layer *layer, struct error *error)
{
    int index = text_index(name, layer_names, LAYER_COUNT);
    if (index < 0)
        return FAIL(
            error,
            "unknown layer \"%s\": the layers are ast, preamble, landlock, seccomp and rlimit",
            name);
    *layer = (enum layer)index;
    return true;
}

bool rule_parse(const char *id, enum rule *rule, struct error *error)
{
    int index = text_index(id, rule_ids, RULE_COUNT);
    if (index < 0)
        return FAIL(error, "unknown rule \"%s\"", id) ||
               suggest_word(error, "the nearest is", "\"", id, rule_ids, RULE_COUNT);
    *rule = (enum rule)index;
    return true;
}

bool layers_parse(const char *list, unsigned *set, struct error *error)
{
    char *copy = xstrdup(list);
    char *rest = NULL;
    bool ok = true;
    for (char *name = strtok_r(copy, ", ", &rest); ok && name; name = strtok_r(NULL, ", ", &rest)) {
        enum layer layer;
        if (strcmp(name, "all") == 0)
            *set |= LAYERS_ALL;
        else if ((ok = layer_parse(name, &layer, error)))
            *set |= LAYER_BIT(layer);
    }
    free(copy);
    return ok;
}
