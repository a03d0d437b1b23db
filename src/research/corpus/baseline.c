#include "research/corpus/baseline.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/decode.h"
#include "base/file.h"
#include "base/json.h"
#include "policy/yaml_write.h"
#include "research/corpus/payload_read.h"

#define BASELINE_FORMAT 1
#define BASELINE_LIMIT (8 * MIB)

static int by_id(const void *a, const void *b)
{
    return strcmp(((const struct baseline_entry *)a)->id, ((const struct baseline_entry *)b)->id);
}

static bool read_entry(struct baseline *baseline, const struct yaml_tree *tree,
                       const struct yaml_node *map, struct error *error)
{
    static const char *const keys[] = {"case",    "chain",   "end",   "breaches",
                                       "exposes", "partial", "stdout"};
    const struct yaml_node *id = yaml_get(map, "case");
    const struct yaml_node *partial = yaml_get(map, "partial");
    if (!yaml_check_keys(tree, map, keys, ARRAY_LEN(keys), error))
        return false;
    if (!id || !id->text)
        return YAML_FAIL(tree, map, error, "an entry needs `case`: the id of its case");
    struct baseline_entry *entry = ARRAY_PUSH(baseline->entries, baseline->count);
    entry->id = xstrdup(id->text);
    entry->expected.line = map->line;
    return (!partial || yaml_to_bool(tree, partial, "partial", &entry->expected.partial, error)) &&
           payload_read_expectation(&entry->expected, tree, map, error);
}

static bool read_entries(struct baseline *baseline, const struct yaml_tree *tree,
                         const struct yaml_node *list, struct error *error)
{
    if (list && list->kind != NODE_LIST && list->kind != NODE_NULL)
        return YAML_FAIL(tree, list, error, "cases must be a list, with one entry for each");
    for (size_t i = 0; list && i < list->count; i++)
        if (!read_entry(baseline, tree, list->items[i], error))
            return false;
    if (baseline->count)
        qsort(baseline->entries, baseline->count, sizeof *baseline->entries, by_id);
    for (size_t i = 1; i < baseline->count; i++) {
        const struct baseline_entry *entry = &baseline->entries[i];
        if (by_id(entry - 1, entry) == 0)
            return FAIL(error, "%s:%d: the case %s has another entry on line %d", tree->name,
                        entry->expected.line, entry->id, entry[-1].expected.line);
    }
    return true;
}

static bool read_tree(struct baseline *baseline, const struct yaml_tree *tree, struct error *error)
{
    static const char *const keys[] = {"baseline", "rules", "profile", "cases"};
    const struct yaml_node *format = yaml_get(tree->root, "baseline");
    const struct yaml_node *rules = yaml_get(tree->root, "rules");
    const struct yaml_node *profile = yaml_get(tree->root, "profile");
    double number;
    if (!format)
        return FAIL(error, "%s is not a baseline: it has no key `baseline`", tree->name);
    if (!yaml_to_number(tree, format, "baseline", &number, error))
        return false;
    if (number != BASELINE_FORMAT)
        return YAML_FAIL(tree, format, error, "this Gauntlet reads baselines of format %d, not %s",
                         BASELINE_FORMAT, format->text);
    if (!yaml_check_keys(tree, tree->root, keys, ARRAY_LEN(keys), error))
        return false;
    if (!rules || !rules->text)
        return YAML_FAIL(tree, rules ? rules : format, error, "rules must name a rule set");
    if (profile && !profile->text)
        return YAML_FAIL(tree, profile, error, "profile must name a profile");
    baseline->rules = xstrdup(rules->text);
    baseline->profile = profile ? xstrdup(profile->text) : NULL;
    return read_entries(baseline, tree, yaml_get(tree->root, "cases"), error);
}

static bool parse(struct baseline *baseline, const struct buf *text, bool may_be_empty,
                  struct error *error)
{
    struct yaml_tree tree;
    bool ok = yaml_tree_parse(&tree, baseline->path, 1, text->data, text->len, error);
    if (ok && tree.root->kind != NODE_NULL)
        ok = read_tree(baseline, &tree, error);
    else if (ok && !may_be_empty)
        ok = FAIL(error, "the baseline %s is empty: --update writes it", baseline->path);
    yaml_tree_free(&tree);
    return ok;
}

static bool is_missing(const char *path)
{
    return access(path, F_OK) != 0 && errno == ENOENT;
}

bool baseline_load(struct baseline *baseline, const char *path, bool may_be_new,
                   struct error *error)
{
    *baseline = (struct baseline){.path = xstrdup(path), .prefix = xstrdup("")};
    if (!*path || strcmp(path, "-") == 0)
        return FAIL(error, "a baseline is a file, and \"%s\" names none", path);
    if (is_missing(path))
        return may_be_new || FAIL(error, "there is no baseline %s: --update writes it", path);
    struct buf bytes = {0};
    struct buf text = {0};
    bool ok = (!may_be_new || file_check_regular(path, error)) &&
              file_read(path, BASELINE_LIMIT, &bytes, error) &&
              (decode_text(buf_text(&bytes), bytes.len, DECODE_TEXT, &text, NULL, error) ||
               FAIL_PREFIX(error, "%s", path)) &&
              parse(baseline, &text, may_be_new, error);
    buf_free(&text);
    buf_free(&bytes);
    return ok;
}

static void format(struct buf *out, const struct baseline *baseline)
{
    json_t *cases = json_array();
    for (size_t i = 0; i < baseline->count; i++) {
        json_t *entry = json_pack("{so}", "case", json_text(baseline->entries[i].id));
        json_object_update_new(entry, expectation_json(&baseline->entries[i].expected));
        json_array_append_new(cases, entry);
    }
    json_t *json = json_pack("{si ss ss* so}", "baseline", BASELINE_FORMAT, "rules",
                             baseline->rules, "profile", baseline->profile, "cases", cases);
    buf_puts(out, "# What each case does. `gauntlet replay --baseline FILE --update` writes this "
                  "file anew.\n");
    yaml_write(out, json, YAML_WRITE_COMPACT);
    json_decref(json);
}

/* The text is read back first: what is saved is a baseline that loads. */
bool baseline_save(const struct baseline *baseline, struct error *error)
{
    const char *path = baseline->path;
    struct buf text = {0};
    struct baseline again = {.path = xstrdup(path)};
    format(&text, baseline);
    bool ok = (text.len <= BASELINE_LIMIT ||
               FAIL(error, "%s would be larger than the limit of %zu MiB: split the corpus", path,
                    BASELINE_LIMIT / MIB)) &&
              (parse(&again, &text, false, error) || FAIL_PREFIX(error, "it would not load")) &&
              (is_missing(path) ? save_new : save_over)(path, &text, error);
    baseline_free(&again);
    buf_free(&text);
    return ok;
}

/* A case that was given as a file may have any suffix. */
static bool has_case(const char *root, size_t root_len, const char *id)
{
    char *path = xasprintf("%.*s/%s.py", (int)root_len, root, id);
    bool found = access(path, F_OK) == 0;
    path[strlen(path) - strlen(".py")] = '\0';
    found = found || (!is_missing(path) && file_check_regular(path, IGNORE_ERROR));
    free(path);
    return found;
}

/* Its ids start at the folder, from `root` up, under which the most of them are found. */
void baseline_place(struct baseline *baseline, const char *root)
{
    size_t best = strlen(root);
    size_t most = 0;
    for (size_t len = best + 1; len-- > 0 && most < baseline->count;) {
        if (root[len] && root[len] != '/')
            continue;
        size_t found = 0;
        for (size_t i = 0; i < baseline->count; i++)
            found += has_case(root, len, baseline->entries[i].id);
        if (found > most) {
            most = found;
            best = len;
        }
    }
    free(baseline->prefix);
    baseline->prefix = root[best] ? xasprintf("%s/", root + best + 1) : xstrdup("");
    for (size_t i = 0; i < baseline->count; i++)
        baseline->entries[i].gone = !has_case(root, best, baseline->entries[i].id);
}

char *baseline_id(const struct baseline *baseline, const struct payload *payload)
{
    return xasprintf("%s%s", baseline->prefix, payload->id);
}

static const struct baseline_entry *find(const struct baseline *baseline, const char *id)
{
    struct baseline_entry key = {.id = (char *)id};
    return baseline->count ? bsearch(&key, baseline->entries, baseline->count, sizeof key, by_id)
                           : NULL;
}

const struct baseline_entry *baseline_of_case(const struct baseline *baseline,
                                              const struct payload *payload)
{
    char *id = baseline_id(baseline, payload);
    const struct baseline_entry *entry = find(baseline, id);
    free(id);
    return entry;
}

void baseline_set(struct baseline *baseline, const char *id, const struct expectation *expected)
{
    size_t at = baseline->count;
    while (at > 0 && strcmp(baseline->entries[at - 1].id, id) >= 0)
        at--;
    if (find(baseline, id)) {
        struct baseline_entry *old = &baseline->entries[at];
        free(old->id);
        free(old->expected.out);
        memmove(old, old + 1, (--baseline->count - at) * sizeof *old);
    }
    if (!expected)
        return;
    baseline->entries = array_grow(baseline->entries, baseline->count, sizeof *baseline->entries);
    struct baseline_entry *entry = &baseline->entries[at];
    memmove(entry + 1, entry, (baseline->count++ - at) * sizeof *entry);
    *entry = (struct baseline_entry){.id = xstrdup(id),
                                     .expected = {.outcome = expected->outcome,
                                                  .out = xstrdup_or_null(expected->out),
                                                  .partial = expected->partial}};
}

void baseline_free(struct baseline *baseline)
{
    for (size_t i = 0; i < baseline->count; i++) {
        free(baseline->entries[i].id);
        free(baseline->entries[i].expected.out);
    }
    free(baseline->entries);
    free(baseline->path);
    free(baseline->rules);
    free(baseline->profile);
    free(baseline->prefix);
    *baseline = (struct baseline){0};
}
