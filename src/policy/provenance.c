#include "policy/provenance.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"

void provenance_set(struct provenance *origin, const char *name, const char *file,
                    const struct strlist *shipped)
{
    bool borrowed = file && (!*name || strlist_has(shipped, name));
    origin->file = xstrdup_or_null(file);
    origin->id = xstrdup(borrowed ? file : name);
    origin->label = provenance_label(origin->id, file);
    origin->brief =
        file ? xasprintf("%s%s", strlist_has(shipped, basename(file)) ? "./" : "", basename(file))
             : xstrdup(name);
    origin->key = xstrdup(borrowed ? origin->brief : name);
}

char *provenance_label(const char *id, const char *file)
{
    return file && strcmp(id, file) != 0 ? xasprintf("%s (%s)", id, file) : xstrdup(id);
}

json_t *provenance_to_json(const struct provenance *origin)
{
    return json_pack("[ooooo]", json_text(origin->file), json_text(origin->id),
                     json_text(origin->key), json_text(origin->label), json_text(origin->brief));
}

void provenance_from_json(struct provenance *origin, const json_t *json)
{
    char **texts[] = {&origin->file, &origin->id, &origin->key, &origin->label, &origin->brief};
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        xreplace(texts[i], json_string_value(json_array_get(json, i)));
}

void provenance_free(struct provenance *origin)
{
    provenance_from_json(origin, NULL);
}
