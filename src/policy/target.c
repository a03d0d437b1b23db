#include "policy/target.h"

#include <stdlib.h>

#include "base/json.h"

struct target *target_new(void)
{
    struct target *target = xcalloc(1, sizeof *target);
    target->references = 1;
    target->kind = DEFENCE_ADAPTER;
    return target;
}

struct target *target_retain(struct target *target)
{
    if (target)
        target->references++;
    return target;
}

void target_release(struct target *target)
{
    if (!target || --target->references > 0)
        return;
    free(target->entry);
    strlist_free(&target->flag_files);
    strlist_free(&target->flag_variables);
    json_decref(target->secret_places);
    python_free(target->python);
    free(target->path);
    free(target->secret);
    free(target->flag_text);
    free(target->control);
    target_files_free(&target->files);
    free(target);
}

bool target_is_script(const struct target *target)
{
    return target && target->kind == DEFENCE_SCRIPT;
}

json_t *target_to_json(const struct target *target)
{
    if (!target)
        return NULL;
    return json_pack("{sb so so so sO* so* sI}", "script", target_is_script(target), "entry",
                     json_text(target->entry), "flag_files", json_strlist(&target->flag_files),
                     "flag_variables", json_strlist(&target->flag_variables), "secret_places",
                     target->secret_places, "python", python_to_json(target->python), "digest",
                     (json_int_t)target->digest);
}

static void take_list(struct strlist *list, const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        strlist_add(list, json_string_value(json_array_get(array, i)));
}

struct target *target_from_json(const json_t *json)
{
    if (!json)
        return NULL;
    struct target *target = target_new();
    target->kind = json_is_true(json_object_get(json, "script")) ? DEFENCE_SCRIPT : DEFENCE_ADAPTER;
    target->entry = xstrdup(json_text_at(json, "entry"));
    take_list(&target->flag_files, json_object_get(json, "flag_files"));
    take_list(&target->flag_variables, json_object_get(json, "flag_variables"));
    target->secret_places = json_incref(json_object_get(json, "secret_places"));
    target->python = python_from_json(json_object_get(json, "python"));
    target->digest = (uint64_t)json_integer_value(json_object_get(json, "digest"));
    return target;
}
