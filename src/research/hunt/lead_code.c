#include "research/hunt/lead_code.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "research/hunt/detours.h"

/* JSON's strings are Python's too. */
static char *literal_of(const char *text)
{
    json_t *string = json_text(text);
    char *literal = json_dumps(string, JSON_ENCODE_ANY);
    json_decref(string);
    return literal;
}

char *lead_label(const struct lead *lead)
{
    if (lead->by == BY_ITEM) {
        char *literal = literal_of(lead->key), *label = xasprintf("[%s]", literal);
        free(literal);
        return label;
    }
    switch (lead->by) {
    case BY_IMPORT:
        return xasprintf("import %s", lead->key);
    case BY_ATTRIBUTE:
        return xasprintf(".%s", lead->key);
    case BY_INDEX:
        return xasprintf("[%s]", lead->key);
    case BY_GUARD:
    case BY_TECHNIQUE:
        return xasprintf("<%s>", lead->key);
    default:
        return xstrdup(lead->key);
    }
}

static char *code_of(const struct lead *lead)
{
    if (lead->by == BY_TECHNIQUE)
        return xstrdup(lead->technique->code);
    if (lead->by == BY_GUARD)
        return xstrdup(lead->detour->code);
    if (lead->by == BY_IMPORT)
        return xasprintf("import %s\n%s", lead->key, lead->key);
    if (lead->picks_by_name)
        return xasprintf("[$a for $a in $x if $a.__name__ == \"%s\"][0]",
                         strrchr(lead->what, '.') + 1);
    char *label = lead_label(lead), *text = fill_slot(label, "$", "$$");
    char *code = xasprintf("%s%s", lead->by == BY_NAME ? "" : "$x", text);
    free(text);
    free(label);
    return code;
}

static json_t *pin_of(const struct lead *lead)
{
    if (lead->by == BY_GUARD)
        return NULL;
    if (lead->detour)
        return detour_pin(lead->detour, lead->parent->what);
    /* If a technique's own operations had to be respelled, it would not be the cause. */
    if (lead->by == BY_IMPORT || (lead->technique && lead->technique->cause))
        return json_string("letters");
    return lead->technique || lead->picks_by_name ? NULL : json_string("plain");
}

json_t *lead_program(const struct search *search, const struct lead *lead)
{
    json_t *backwards = json_array(), *parts = json_array();
    for (const struct lead *step = lead; step->parent; step = step->parent) {
        char *code = code_of(step);
        search_add_part(search, backwards, code, pin_of(step));
        free(code);
    }
    for (size_t i = json_array_size(backwards); i-- > 0;)
        json_array_append(parts, json_array_get(backwards, i));
    json_decref(backwards);
    return parts;
}
