#include "policy/target/target.h"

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
    strlist_free(&target->command);
    free(target->expression);
    strlist_free(&target->flag_files);
    strlist_free(&target->flag_variables);
    json_decref(target->secret_places);
    python_free(target->python);
    free(target->path);
    free(target->secret);
    free(target->flag_text);
    free(target->flag_path);
    free(target->flag_like);
    free(target->workdir);
    free(target->text);
    free(target->python_caveat);
    strlist_free(&target->env);
    strlist_free(&target->mounts);
    strlist_free(&target->packages);
    strlist_free(&target->remarks);
    free(target->control);
    target_files_free(&target->files);
    free(target);
}

bool target_is_script(const struct target *target)
{
    return target && target->kind == DEFENCE_SCRIPT;
}

bool target_has_flag(const struct target *target)
{
    return target->kind != DEFENCE_ADAPTER;
}

json_t *target_to_json(const struct target *target)
{
    if (!target)
        return NULL;
    return json_pack(
        "{si so so sb ss* si sb so so sO* so* ss* sb so so sI}", "kind", (int)target->kind, "entry",
        json_text(target->entry), "command", json_strlist(&target->command), "takes_text",
        target->takes_text, "expression", target->expression, "win", (int)target->win,
        "guard_is_fixed", target->guard_is_fixed, "flag_files", json_strlist(&target->flag_files),
        "flag_variables", json_strlist(&target->flag_variables), "secret_places",
        target->secret_places, "python", python_to_json(target->python), "workdir", target->workdir,
        "is_writable", target->is_writable, "env", json_strlist(&target->env), "mounts",
        json_strlist(&target->mounts), "digest", (json_int_t)target->digest);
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
    target->kind = (enum defence_kind)json_integer_value(json_object_get(json, "kind"));
    target->entry = xstrdup(json_text_at(json, "entry"));
    take_list(&target->command, json_object_get(json, "command"));
    target->takes_text = json_is_true(json_object_get(json, "takes_text"));
    target->expression = xstrdup_or_null(json_string_value(json_object_get(json, "expression")));
    target->win = (unsigned)json_integer_value(json_object_get(json, "win"));
    target->guard_is_fixed = json_is_true(json_object_get(json, "guard_is_fixed"));
    take_list(&target->flag_files, json_object_get(json, "flag_files"));
    take_list(&target->flag_variables, json_object_get(json, "flag_variables"));
    target->secret_places = json_incref(json_object_get(json, "secret_places"));
    target->python = python_from_json(json_object_get(json, "python"));
    target->workdir = xstrdup_or_null(json_string_value(json_object_get(json, "workdir")));
    target->is_writable = json_is_true(json_object_get(json, "is_writable"));
    take_list(&target->env, json_object_get(json, "env"));
    take_list(&target->mounts, json_object_get(json, "mounts"));
    target->digest = (uint64_t)json_integer_value(json_object_get(json, "digest"));
    return target;
}
