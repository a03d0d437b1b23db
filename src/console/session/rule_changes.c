#include "console/session/rule_changes.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "policy/schema.h"
#include "policy/yaml_write.h"

/* What a wish does to a list, or with EFFECT_RESTORE, undoes. */
enum effect { EFFECT_ADD, EFFECT_REMOVE, EFFECT_RESTORE };

/* Allowing lifts every list that holds the item; denying adds it to the one meant for it. */
static const struct row {
    const char *kind;
    const char *key;
    enum effect deny;
    enum effect allow;
} rows[] = {
    {"name", "ast.names", EFFECT_ADD, EFFECT_REMOVE},
    {"name", "preamble.remove_builtins", EFFECT_RESTORE, EFFECT_REMOVE},
    {"attribute", "ast.attributes", EFFECT_ADD, EFFECT_REMOVE},
    {"attribute", "ast.module_attributes", EFFECT_RESTORE, EFFECT_REMOVE},
    {"attribute", "ast.getter_names", EFFECT_RESTORE, EFFECT_REMOVE},
    {"attribute", "preamble.guard_attributes", EFFECT_RESTORE, EFFECT_REMOVE},
    {"module", "modules.deny", EFFECT_ADD, EFFECT_REMOVE},
    {"module", "modules.allow", EFFECT_RESTORE, EFFECT_ADD},
    {"member", "modules.blocklist", EFFECT_ADD, EFFECT_REMOVE},
    {"call", "ast.calls", EFFECT_ADD, EFFECT_REMOVE},
    {"syscall", "seccomp.deny", EFFECT_ADD, EFFECT_REMOVE},
    {"syscall", "seccomp.allow", EFFECT_REMOVE, EFFECT_ADD},
    {"path", "landlock.read", EFFECT_REMOVE, EFFECT_ADD},
    {"write", "landlock.write", EFFECT_REMOVE, EFFECT_ADD},
    {"rule", "disable", EFFECT_REMOVE, EFFECT_ADD},
};

static const struct field *field_of(const char *key)
{
    for (size_t i = 0; i < rules_schema.count; i++)
        if (strcmp(rules_schema.fields[i].path, key) == 0)
            return &rules_schema.fields[i];
    return NULL;
}

static const struct strlist *list_of(const struct policy *policy, const char *key)
{
    return (const void *)((const char *)&policy->rules + field_of(key)->offset);
}

/* The member of that name, made by `make` if it is missing. */
static json_t *member(json_t *object, const char *name, size_t len, json_t *(*make)(void))
{
    if (!json_object_getn(object, name, len))
        json_object_setn_new(object, name, len, make());
    return json_object_getn(object, name, len);
}

static bool explain_no_change(const struct policy *now, bool deny, const char *kind,
                              const char *item, struct error *error)
{
    bool is_path = strcmp(kind, "path") == 0 || strcmp(kind, "write") == 0;
    if (!is_path || !deny)
        return FAIL(error, "the rules %s the %s %s already", deny ? "deny" : "allow", kind, item);
    char *granted = strlist_join(
        strcmp(kind, "path") == 0 ? &now->rules.landlock.read : &now->rules.landlock.write, ", ");
    error_set(error, "Landlock denies all that is not granted, so name a grant to take away: %s",
              granted);
    free(granted);
    return false;
}

bool rule_changes_wish(json_t *changes, const struct policy *now, bool deny, const char *kind,
                       const char *item, struct error *error)
{
    bool dotted = strchr(item, '.');
    if (strcmp(kind, "call") == 0 && !dotted)
        kind = "syscall";
    if (strcmp(kind, "module") == 0 && dotted)
        kind = "member";
    bool known = false;
    bool differs = false;
    for (const struct row *row = rows; row < rows + ARRAY_LEN(rows); row++) {
        if (strcmp(row->kind, kind) != 0)
            continue;
        item_check_fn *check = field_of(row->key)->check;
        if (check && !check(item, error))
            return false;
        enum effect effect = deny ? row->deny : row->allow;
        json_t *wishes = member(changes, row->key, strlen(row->key), json_object);
        known = true;
        if (effect == EFFECT_RESTORE)
            json_object_del(wishes, item);
        else if (json_object_set_new(wishes, item, json_boolean(effect == EFFECT_ADD)) != 0)
            return FAIL(error, "\"%s\" is not UTF-8", item);
        else
            differs |= strlist_has(list_of(now, row->key), item) != (effect == EFFECT_ADD);
    }
    if (!known)
        return FAIL(error,
                    "\"%s\" is no kind: say name, attribute, module, member, call, syscall, path, "
                    "write or rule",
                    kind);
    if (strcmp(kind, "module") == 0 && !deny && policy_allows_import(now, item))
        differs = false;
    return differs || explain_no_change(now, deny, kind, item, error);
}

void rule_changes_settable_keys(struct strlist *names)
{
    for (size_t i = 0; i < rules_schema.count; i++)
        if (rules_schema.fields[i].type == FIELD_BOOL ||
            rules_schema.fields[i].type == FIELD_NUMBER)
            strlist_add(names, rules_schema.fields[i].path);
}

bool rule_changes_set(json_t *changes, const char *key, const char *value, struct error *error)
{
    struct strlist keys = {0};
    rule_changes_settable_keys(&keys);
    bool ok =
        strlist_has(&keys, key) || FAIL(error, "no switch or number is called \"%s\"", key) ||
        suggest_word(error, "the nearest is", "", key, (const char *const *)keys.items, keys.count);
    strlist_free(&keys);
    if (!ok)
        return false;
    bool is_switch = field_of(key)->type == FIELD_BOOL;
    json_t *json = json_loads(value, JSON_DECODE_ANY, NULL);
    ok = (is_switch ? json_is_boolean(json) : json_is_number(json)) ||
         FAIL(error, "%s takes %s, not \"%s\"", key, is_switch ? "true or false" : "a number",
              value);
    if (ok)
        json_object_set(changes, key, json);
    json_decref(json);
    return ok;
}

/* {"add": [...], "remove": [...]}, each only if it has something. */
static json_t *list_changes(json_t *wishes, const struct strlist *list)
{
    json_t *lists = json_object();
    for (void *at = json_object_iter(wishes); at; at = json_object_iter_next(wishes, at)) {
        const char *item = json_object_iter_key(at);
        bool wanted = json_is_true(json_object_iter_value(at));
        const char *verb = wanted ? "add" : "remove";
        if (wanted != strlist_has(list, item))
            json_array_append_new(member(lists, verb, strlen(verb), json_array), json_string(item));
    }
    return lists;
}

void rule_changes_format(struct buf *out, const json_t *changes, const struct policy *base)
{
    json_t *file = json_object();
    for (size_t i = 0; i < rules_schema.count; i++) {
        const char *key = rules_schema.fields[i].path;
        json_t *wish = json_object_get(changes, key);
        json_t *value =
            json_is_object(wish) ? list_changes(wish, list_of(base, key)) : json_incref(wish);
        if (value && (!json_is_object(value) || json_object_size(value) > 0)) {
            const char *dot = strchr(key, '.');
            json_object_set(dot ? member(file, key, (size_t)(dot - key), json_object) : file,
                            dot ? dot + 1 : key, value);
        }
        json_decref(value);
    }
    if (json_object_size(file) > 0)
        yaml_write(out, file, YAML_WRITE_COMPACT);
    json_decref(file);
}

void rule_changes_kinds(struct strlist *names)
{
    for (size_t i = 0; i < ARRAY_LEN(rows); i++)
        strlist_add_new(names, rows[i].kind);
}

void rule_changes_items(const struct policy *now, bool deny, const char *kind,
                        struct strlist *items)
{
    for (const struct row *row = rows; row < rows + ARRAY_LEN(rows); row++) {
        const struct strlist *list = list_of(now, row->key);
        if (strcmp(row->kind, kind) == 0 && (deny ? row->deny : row->allow) == EFFECT_REMOVE)
            for (size_t i = 0; i < list->count; i++)
                strlist_add_new(items, list->items[i]);
    }
    for (size_t i = 0; deny && strcmp(kind, "module") == 0 && i < now->profile.imports.count; i++)
        strlist_add_new(items, now->profile.imports.items[i]);
    for (size_t i = 0; !deny && strcmp(kind, "rule") == 0 && i < RULE_COUNT; i++)
        strlist_add(items, rule_ids[i]);
}
