#include "policy/target/target_file_keys.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "model/decoy.h"
#include "policy/handout/handout_files.h"
#include "policy/target/target_command.h"
#include "policy/target/target_env.h"
#include "policy/target/target_flag.h"
#include "policy/target/target_mounts.h"
#include "policy/target/target_packages.h"
#include "policy/target/target_traits.h"

struct key_reader {
    struct target *target;
    struct target_keys keys;
    struct error *error;
};

typedef bool word_fn(const struct key_reader *self, const char *word);
typedef bool pair_fn(const struct key_reader *self, const char *name, const char *value);

static const struct yaml_node *given(const struct key_reader *self, const char *key)
{
    return yaml_given(self->keys.tree->root, key);
}

static bool fail_at(const struct key_reader *self, const struct yaml_node *node, const char *key)
{
    return YAML_FAIL(self->keys.tree, node, self->error, "%s: %s", key, self->error->message);
}

static bool read_text(const struct key_reader *self, const char *key, char **text)
{
    const struct yaml_node *node = given(self, key);
    if (node && (!node->text || !*node->text))
        return YAML_FAIL(self->keys.tree, node, self->error, "%s must be text", key);
    if (node)
        xreplace(text, node->text);
    return true;
}

static bool read_words(const struct key_reader *self, const char *key, word_fn *take)
{
    const struct yaml_node *item;
    for (size_t i = 0; (item = yaml_item(given(self, key), i)); i++) {
        if (!item->text || !*item->text)
            return YAML_FAIL(self->keys.tree, item, self->error,
                             "%s must be a list, such as [a, b]", key);
        if (take(self, item->text))
            continue;
        return self->keys.shipped ? FAIL_PREFIX(self->error, "%s is no checkout of %s",
                                                self->keys.store.folder, self->keys.shipped)
                                  : fail_at(self, item, key);
    }
    return true;
}

static bool read_pairs(const struct key_reader *self, const char *key, pair_fn *take)
{
    const struct yaml_node *map = given(self, key);
    if (map && map->kind != NODE_MAP)
        return YAML_FAIL(self->keys.tree, map, self->error, "%s must be a map, such as {a: b}",
                         key);
    for (size_t i = 0; map && i < map->count; i += 2) {
        const char *name = map->items[i]->text;
        const struct yaml_node *value = map->items[i + 1];
        if (!name || !value->text)
            return YAML_FAIL(self->keys.tree, map->items[i], self->error,
                             "%s: each name needs a text; put it in quotes", key);
        if (!take(self, name, value->text))
            return fail_at(self, value, key);
    }
    return true;
}

static bool take_file(const struct key_reader *self, const char *name)
{
    return target_store_bring(self->target, &self->keys.store, name, name, self->error);
}

static bool take_placed(const struct key_reader *self, const char *place, const char *name)
{
    return target_store_bring(self->target, &self->keys.store, name, place, self->error);
}

static bool take_written(const struct key_reader *self, const char *place, const char *text)
{
    return target_store_write(self->target, text, place, self->error);
}

static bool take_variable(const struct key_reader *self, const char *name, const char *value)
{
    return target_env_add(self->target, name, value, self->error);
}

static bool take_flag_place(const struct key_reader *self, const char *place)
{
    return target_flag_add(self->target, place, self->error);
}

static bool take_package(const struct key_reader *self, const char *package)
{
    return target_package_add(self->target, package, self->error);
}

bool target_take_entry(struct target *target, const struct target_store *store, const char *name,
                       struct error *error)
{
    target->entry = target_store_name(target, name);
    if (!(target->entry && target_files_find(&target->files, target->entry)) &&
        !target_store_bring(target, store, name, name, error))
        return false;
    const struct target_file *file = target_files_find(&target->files, target->entry);
    size_t len = strlen(name);
    if (utf8_valid_prefix(name, len) != len)
        return FAIL(error, "the name of %s is not UTF-8", name);
    if (target_is_script(target))
        target_flag_add_usual(target);
    return (file && S_ISREG(file->mode)) || FAIL(error, "%s is a folder, not a Python file", name);
}

static bool check_keys(const struct key_reader *self)
{
    static const char *const keys[] = {
        "name",   "description", "adapter",  "script",       "files",     "flag",
        "secret", "control",     "python",   "command",      "language",  "expression",
        "win",    "peelable",    "from",     "workdir",      "writable",  "place",
        "write",  "env",         "packages", "flag_only_at", "flag_like", "deployed_python"};
    const struct yaml_tree *tree = self->keys.tree;
    int starts = !!given(self, "script") + !!given(self, "adapter") + !!given(self, "command");
    if (!starts && yaml_get(tree->root, "extends"))
        return FAIL(self->error, "%s is no target: a rule set goes with --rules", tree->name);
    return yaml_check_keys(tree, tree->root, keys, ARRAY_LEN(keys), self->error) &&
           (starts == 1 || YAML_FAIL(tree, tree->root, self->error,
                                     "a target needs either \"adapter: FILE\" or \"script: FILE\", "
                                     "or else \"command: [WORDS]\""));
}

static bool read_handout(const char *folder, const char *name, struct target_files *handout,
                         struct error *error)
{
    char *path = xasprintf("%s/%s", folder, name);
    char *real = *name == '/' ? NULL : realpath(path, NULL);
    bool ok = (real || *name == '/' || FAIL_ERRNO(error, "cannot read %s", name)) &&
              ((real && path_is_within(real, folder)) ||
               FAIL(error, "%s leaves the target's folder: name what lies under it", name)) &&
              (handout_files_read(handout, path, error) || FAIL_PREFIX(error, "%s", name));
    free(real);
    free(path);
    return ok;
}

/* The handout has been read already if this file was made from it. */
static bool read_from(struct key_reader *self, struct target_files *handout)
{
    char *name = NULL;
    bool ok = read_text(self, "from", &name);
    if (name && !self->keys.store.handout) {
        ok = read_handout(self->keys.store.folder, name, handout, self->error) ||
             fail_at(self, given(self, "from"), "from");
        strlist_add_from(&self->target->files.sources, &handout->sources, 0);
        self->keys.store.handout = handout;
    }
    free(name);
    return ok;
}

static bool read_workdir(const struct key_reader *self)
{
    struct target *target = self->target;
    const struct yaml_tree *tree = self->keys.tree;
    const struct yaml_node *node = given(self, "workdir");
    const struct yaml_node *writable = given(self, "writable");
    char *path =
        node && node->text && *node->text == '/' ? target_store_name(target, node->text) : NULL;
    target->workdir = path;
    if (node && !path)
        return YAML_FAIL(tree, node, self->error,
                         "workdir must be an absolute path without \"..\", such as /app");
    if (path && (*path != '/' || !cell_has_room_for_workdir(path)))
        return YAML_FAIL(tree, node, self->error, "workdir: the cell uses %s itself", node->text);
    if (writable && (!path || given(self, "adapter")))
        return YAML_FAIL(tree, writable, self->error,
                         "writable is about the \"workdir\" of a script or a command");
    return !writable || yaml_to_bool(tree, writable, "writable", &target->is_writable, self->error);
}

static bool read_entry(const struct key_reader *self)
{
    const char *key = given(self, "script") ? "script" : "adapter";
    const struct yaml_node *entry = given(self, key);
    if (!entry)
        return target_command_read(self->target, self->keys.tree, &self->keys.store, self->error);
    if (!entry->text)
        return YAML_FAIL(self->keys.tree, entry, self->error, "%s must name one file", key);
    self->target->kind = given(self, "script") ? DEFENCE_SCRIPT : DEFENCE_ADAPTER;
    return target_take_entry(self->target, &self->keys.store, entry->text, self->error) ||
           fail_at(self, entry, key);
}

static bool check_length(const struct key_reader *self, const char *key, const char *text,
                         size_t limit)
{
    return !text || strlen(text) <= limit ||
           YAML_FAIL(self->keys.tree, given(self, key), self->error,
                     "%s is longer than the limit of %zu bytes", key, limit);
}

static bool read_prizes(const struct key_reader *self)
{
    static const char *const keys[] = {"secret", "flag", "flag_only_at", "flag_like"};
    struct target *target = self->target;
    for (size_t i = 0; i < ARRAY_LEN(keys); i++)
        if (given(self, keys[i]) && !target_has_flag(target))
            return YAML_FAIL(self->keys.tree, given(self, keys[i]), self->error,
                             "only a script or a command has a flag or a secret; an adapter has "
                             "the cell's decoys");
    if (given(self, "flag_only_at")) {
        strlist_free(&target->flag_files);
        strlist_free(&target->flag_variables);
    }
    return read_words(self, "flag_only_at", take_flag_place) &&
           read_words(self, "flag", take_flag_place) &&
           read_text(self, "flag_like", &target->flag_like) &&
           check_length(self, "flag_like", target->flag_like, DECOY_FLAG_LIMIT) &&
           read_text(self, "secret", &target->secret) &&
           check_length(self, "secret", target->secret, DECOY_VALUE_LIMIT);
}

/* A shipped target that lists files has none of them: they are in a checkout of the user's. */
static bool read_files(const struct key_reader *self)
{
    const char *shipped = self->keys.shipped;
    const char *checkout = self->keys.checkout;
    bool wants_checkout = shipped && given(self, "files");
    if (wants_checkout && (!checkout || !*checkout))
        return FAIL(self->error, "the target %s needs your checkout of it: name it as %s:FOLDER",
                    shipped, shipped);
    if (!checkout)
        return read_words(self, "files", take_file);
    if (!wants_checkout)
        return FAIL(self->error, "the target %s takes no folder", shipped);
    char *real = realpath(checkout, NULL);
    struct key_reader there = *self;
    there.keys.store.folder = real;
    bool ok = real ? read_words(&there, "files", take_file)
                   : FAIL_ERRNO(self->error, "cannot read %s", checkout);
    free(real);
    return ok;
}

bool target_keys_read(struct rules *rules, struct target_keys keys, struct error *error)
{
    struct target *target = rules->target;
    struct key_reader reader = {target, keys, error};
    const struct key_reader *self = &reader;
    struct target_files handout = {0};
    bool ok = check_keys(self) && read_from(&reader, &handout) && read_workdir(self) &&
              read_pairs(self, "write", take_written) && read_pairs(self, "place", take_placed) &&
              read_entry(self) && read_text(self, "name", &rules->name) &&
              read_text(self, "description", &rules->description) &&
              read_text(self, "control", &target->control) && read_prizes(self) &&
              read_pairs(self, "env", take_variable) &&
              read_words(self, "packages", take_package) &&
              target_traits_read(target, keys.tree, error) && read_files(self) &&
              (!target->secret || target_secret_find(target, error) ||
               fail_at(self, given(self, "secret"), "secret"));
    target_files_free(&handout);
    return ok;
}
