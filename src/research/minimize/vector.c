#include "research/minimize/vector.h"

#include "base/json.h"

void vector_read(struct vector *vector, const json_t *answer)
{
    json_add_strings(&vector->modules, json_object_get(answer, "modules"));
    json_add_strings(&vector->members, json_object_get(answer, "members"));
    json_add_strings(&vector->attributes, json_object_get(answer, "attributes"));
    json_add_strings(&vector->builtins, json_object_get(answer, "builtins"));
}

void vector_free(struct vector *vector)
{
    strlist_free(&vector->modules);
    strlist_free(&vector->members);
    strlist_free(&vector->attributes);
    strlist_free(&vector->builtins);
}
