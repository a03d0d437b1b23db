#include "policy/schema.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "policy/pasted.h"

#define LIST_LIMIT 10000

static const char *const mode_names[] = {"enforce", "observe"};

struct suspect {
    const struct field *field;
    struct list_entry entry; /* owns its text */
    char *place;             /* the file and the line */
};

/* One field being read from one file. */
struct reading {
    const struct yaml_tree *tree;
    const struct field *field;
    void *slot;
    struct suspects *suspects;
    struct error *error;
};

static bool check_item(const struct reading *r, const struct yaml_node *node, const char *item)
{
    struct error why;
    return !r->field->check || r->field->check(item, &why) ||
           YAML_FAIL(r->tree, node, r->error, "%s: %s", r->field->path, why.message);
}

static void note_if_suspect(const struct reading *r, const struct yaml_node *node, const char *item)
{
    struct list_entry entry = {item, node->quoted, r->slot};
    if (!r->field->matchable || r->field->matchable(&entry, IGNORE_ERROR))
        return;
    entry.text = xstrdup(item);
    *ARRAY_PUSH(r->suspects->items, r->suspects->count) =
        (struct suspect){r->field, entry, xasprintf("%s:%d", r->tree->name, node->line)};
}

static bool add_item(const struct reading *r, const struct yaml_node *node, const char *item)
{
    struct strlist *list = r->slot;
    if (!check_item(r, node, item))
        return false;
    if (list->count >= LIST_LIMIT)
        return YAML_FAIL(r->tree, node, r->error, "%s has more items than the limit of %d",
                         r->field->path, LIST_LIMIT);
    if (strlist_has(list, item))
        return true;
    strlist_add(list, item);
    note_if_suspect(r, node, item);
    return true;
}

static bool remove_item(const struct reading *r, const struct yaml_node *node, const char *item)
{
    return strlist_remove(r->slot, item) ||
           YAML_FAIL(r->tree, node, r->error, "cannot remove \"%s\": it is not in %s", item,
                     r->field->path);
}

/* The caller frees it. */
static char *entry_as_meant(const struct reading *r, const struct yaml_node *node)
{
    if (!r->field->takes_text)
        return pasted_name(node->text);
    return node->quoted ? xstrdup(node->text) : pasted_text(node->text);
}

/* Lists inside the list are flattened, so that one can be built from aliases of others. */
static bool each_item(const struct reading *r, const struct yaml_node *list,
                      bool (*visit)(const struct reading *, const struct yaml_node *, const char *))
{
    if (!list || list->kind == NODE_NULL)
        return true;
    if (list->kind != NODE_LIST)
        return YAML_FAIL(r->tree, list, r->error, "%s must be a list of words, such as [a, b]",
                         r->field->path);
    for (size_t i = 0; i < list->count; i++) {
        const struct yaml_node *item = list->items[i];
        char *entry = item->text ? entry_as_meant(r, item) : NULL;
        bool ok = entry ? visit(r, item, entry) : each_item(r, item, visit);
        free(entry);
        if (!ok)
            return false;
    }
    return true;
}

static bool read_list(const struct reading *r, const struct yaml_node *node)
{
    static const char *const changes[] = {"add", "remove"};
    if (node->kind == NODE_MAP)
        return yaml_check_keys(r->tree, node, changes, ARRAY_LEN(changes), r->error) &&
               each_item(r, yaml_get(node, "remove"), remove_item) &&
               each_item(r, yaml_get(node, "add"), add_item);
    strlist_free(r->slot);
    return each_item(r, node, add_item);
}

static bool read_pairs(const struct reading *r, const struct yaml_node *node)
{
    const char *shape = "a list of [module, attribute] pairs";
    if (node->kind != NODE_LIST)
        return YAML_FAIL(r->tree, node, r->error, "%s must be %s", r->field->path, shape);
    for (size_t i = 0; i < node->count; i++) {
        const struct yaml_node *pair = node->items[i];
        if (pair->kind != NODE_LIST || pair->count != 2 || !pair->items[0]->text ||
            !pair->items[1]->text)
            return YAML_FAIL(r->tree, pair, r->error, "%s must be %s", r->field->path, shape);
        char *module = entry_as_meant(r, pair->items[0]);
        char *attribute = entry_as_meant(r, pair->items[1]);
        char *item = xasprintf("%s.%s", module, attribute);
        bool ok = add_item(r, pair, item);
        free(module);
        free(attribute);
        free(item);
        if (!ok)
            return false;
    }
    return true;
}

static bool read_number(const struct reading *r, const struct yaml_node *node)
{
    const struct field *field = r->field;
    double *value = r->slot;
    return yaml_to_number(r->tree, node, field->path, value, r->error) &&
           ((*value >= field->least && *value <= field->most) ||
            YAML_FAIL(r->tree, node, r->error, "%s must be from %.10g to %.10g", field->path,
                      field->least, field->most));
}

static bool read_field(const struct reading *r, const struct yaml_node *node)
{
    const char *path = r->field->path;
    int mode;
    switch (r->field->type) {
    case FIELD_TEXT:
        if (!node->text)
            return YAML_FAIL(r->tree, node, r->error, "%s must be text", path);
        free(*(char **)r->slot);
        *(char **)r->slot = xstrdup(node->text);
        return check_item(r, node, node->text);
    case FIELD_BOOL:
        return yaml_to_bool(r->tree, node, path, r->slot, r->error);
    case FIELD_MODE:
        mode = node->text ? text_index(node->text, mode_names, ARRAY_LEN(mode_names)) : -1;
        *(bool *)r->slot = mode == 1;
        return mode >= 0 ||
               YAML_FAIL(r->tree, node, r->error, "%s must be enforce or observe", path);
    case FIELD_NUMBER:
        return read_number(r, node);
    case FIELD_LIST:
        return read_list(r, node);
    case FIELD_ADDED:
    case FIELD_ALIAS:
        return each_item(r, node, add_item);
    case FIELD_PAIRS:
        return read_pairs(r, node);
    }
    return true;
}

static bool check_keys(const struct schema *schema, const struct yaml_tree *tree,
                       const struct yaml_node *map, const char *prefix, struct error *error)
{
    struct strlist known = {0};
    for (size_t i = 0; i < schema->count; i++) {
        if (!text_starts_with(schema->fields[i].path, prefix))
            continue;
        const char *key = schema->fields[i].path + strlen(prefix);
        strlist_take(&known, xmemdup(key, strcspn(key, ".")));
    }
    if (!*prefix)
        strlist_add(&known, "extends");
    bool ok = yaml_check_keys(tree, map, (const char *const *)known.items, known.count, error);
    strlist_free(&known);
    return ok;
}

static const struct field *find_field(const struct schema *schema, const char *path)
{
    for (size_t i = 0; i < schema->count; i++)
        if (strcmp(schema->fields[i].path, path) == 0)
            return &schema->fields[i];
    return NULL;
}

static bool apply_map(const struct schema *schema, void *filled, const struct yaml_tree *tree,
                      const struct yaml_node *map, const char *prefix, struct suspects *suspects,
                      struct error *error)
{
    bool ok = check_keys(schema, tree, map, prefix, error);
    for (size_t i = 0; ok && i < map->count; i += 2) {
        const struct yaml_node *value = map->items[i + 1];
        char *path = xasprintf("%s%s", prefix, map->items[i]->text);
        char *section = xasprintf("%s.", path);
        const struct field *field = find_field(schema, path);
        if (field && value->kind != NODE_NULL)
            ok = read_field(&(struct reading){.tree = tree,
                                              .field = field,
                                              .slot = (char *)filled + field->offset,
                                              .suspects = suspects,
                                              .error = error},
                            value);
        else if (!field && strcmp(path, "extends") != 0)
            ok = apply_map(schema, filled, tree, value, section, suspects, error);
        free(section);
        free(path);
    }
    return ok;
}

bool schema_apply(const struct schema *schema, void *filled, const struct yaml_tree *tree,
                  struct suspects *suspects, struct error *error)
{
    return (!schema->prepare || schema->prepare(filled, tree, error)) &&
           apply_map(schema, filled, tree, tree->root, "", suspects, error);
}

void schema_judge(struct suspects *suspects, struct strlist *errors, struct strlist *warnings)
{
    for (size_t i = 0; i < suspects->count; i++) {
        const struct suspect *one = &suspects->items[i];
        struct error why;
        if (strlist_has(one->entry.list, one->entry.text) &&
            !one->field->matchable(&one->entry, &why))
            strlist_take(one->field->refuses ? errors : warnings,
                         xasprintf("%s: %s: \"%.200s\" has no effect: %s", one->place,
                                   one->field->path, one->entry.text, why.message));
        free((char *)one->entry.text);
        free(one->place);
    }
    free(suspects->items);
    *suspects = (struct suspects){0};
}

static json_t *pairs_to_json(const struct strlist *list)
{
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const char *item = list->items[i];
        const char *dot = strrchr(item, '.');
        json_array_append_new(array, json_pack("[s%s]", item, (size_t)(dot - item), dot + 1));
    }
    return array;
}

static json_t *number_to_json(double value)
{
    json_int_t whole = (json_int_t)value;
    return (double)whole == value ? json_integer(whole) : json_real(value);
}

static json_t *field_to_json(const struct field *field, const void *slot)
{
    switch (field->type) {
    case FIELD_TEXT:
        return json_text(*(char *const *)slot);
    case FIELD_BOOL:
        return json_boolean(*(const bool *)slot);
    case FIELD_MODE:
        return json_string(mode_names[*(const bool *)slot]);
    case FIELD_NUMBER:
        return number_to_json(*(const double *)slot);
    case FIELD_PAIRS:
        return pairs_to_json(slot);
    default:
        return json_strlist(slot);
    }
}

json_t *schema_to_json(const struct schema *schema, const void *source)
{
    json_t *root = json_object();
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        if (field->type == FIELD_ALIAS)
            continue;
        json_t *section = root;
        const char *key = field->path;
        for (size_t len; key[len = strcspn(key, ".")]; key += len + 1) {
            if (!json_object_getn(section, key, len))
                json_object_setn_new(section, key, len, json_object());
            section = json_object_getn(section, key, len);
        }
        json_object_set_new(section, key,
                            field_to_json(field, (const char *)source + field->offset));
    }
    return root;
}

static void field_from_json(const struct field *field, void *slot, const json_t *value)
{
    const char *text = json_string_value(value);
    if (field->type == FIELD_TEXT && text)
        *(char **)slot = xstrdup(text);
    else if (field->type == FIELD_BOOL)
        *(bool *)slot = json_is_true(value);
    else if (field->type == FIELD_MODE)
        *(bool *)slot = text && strcmp(text, mode_names[1]) == 0;
    else if (field->type == FIELD_NUMBER)
        *(double *)slot = json_number_value(value);

    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *item = json_array_get(value, i);
        const char *module;
        const char *attribute;
        if (json_is_string(item))
            strlist_add(slot, json_string_value(item));
        else if (field->type == FIELD_PAIRS && json_unpack(item, "[ss]", &module, &attribute) == 0)
            strlist_take(slot, xasprintf("%s.%s", module, attribute));
    }
}

void schema_from_json(const struct schema *schema, void *filled, const json_t *json)
{
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const json_t *section = json;
        const char *key = field->path;
        for (size_t len; key[len = strcspn(key, ".")]; key += len + 1)
            section = json_object_getn(section, key, len);
        field_from_json(field, (char *)filled + field->offset, json_object_get(section, key));
    }
}

void schema_clear(const struct schema *schema, void *filled, const char *prefix)
{
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        void *slot = (char *)filled + field->offset;
        if (!text_starts_with(field->path, prefix))
            continue;
        if (field->type == FIELD_TEXT) {
            free(*(char **)slot);
            *(char **)slot = NULL;
        } else if (field->type == FIELD_BOOL || field->type == FIELD_MODE) {
            *(bool *)slot = false;
        } else if (field->type == FIELD_NUMBER) {
            *(double *)slot = 0;
        } else {
            strlist_free(slot);
        }
    }
}
