#include "policy/load.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"
#include "os/install.h"
#include "policy/dead_entries.h"
#include "policy/pasted.h"

#define EXTENDS_LIMIT 16
#define SUFFIX ".yaml"

static const char *const folders[] = {[POLICY_PROFILE] = "profiles",
                                      [POLICY_RULES] = "profiles/rules",
                                      [POLICY_TARGET] = "profiles/targets"};
const char *const policy_nouns[] = {
    [POLICY_PROFILE] = "profile", [POLICY_RULES] = "rule set", [POLICY_TARGET] = "target"};

struct loader {
    enum policy_kind kind;
    const struct schema *schema;
    void *filled; /* the profile or the rules that the files are applied to */
    char **name;  /* these two are fields of `filled`, and are not inherited */
    char **description;
    struct provenance *origin;
    const char *tree; /* as for policy_load_within */
    char *shipped_folder;
    char *base;           /* the first shipped file on the way up */
    struct strlist chain; /* the files being read, child first */
    struct suspects suspects;
    struct error *error;
};

static char *stem(const char *path)
{
    const char *name = basename(path);
    const char *dot = strrchr(name, '.');
    return xmemdup(name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

/* A pipe or a device that `extends` named could hold the loader up for ever. */
static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool same_file(const char *left, const char *right)
{
    struct stat a;
    struct stat b;
    return stat(left, &a) == 0 && stat(right, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool names_a_file(const char *wanted)
{
    return strchr(wanted, '/') || text_ends_with(wanted, SUFFIX) || text_ends_with(wanted, ".yml");
}

bool policy_list_shipped(enum policy_kind kind, struct strlist *names, struct error *error)
{
    char *folder = install_data_path(folders[kind], error);
    if (!folder)
        return false;
    DIR *dir = opendir(folder);
    bool ok = dir || FAIL_ERRNO(error, "cannot list %s", folder);
    for (struct dirent *entry; dir && (entry = readdir(dir));)
        if (entry->d_name[0] != '.' && text_ends_with(entry->d_name, SUFFIX))
            strlist_take(names, stem(entry->d_name));
    if (dir)
        closedir(dir);
    free(folder);
    strlist_sort(names);
    return ok;
}

bool policy_is_shipped(enum policy_kind kind, const char *name)
{
    struct strlist names = {0};
    bool found =
        name && policy_list_shipped(kind, &names, IGNORE_ERROR) && strlist_has(&names, name);
    strlist_free(&names);
    return found;
}

static char *find_shipped(struct loader *loader, const char *name)
{
    char *path =
        xasprintf("%s/%s%s", loader->shipped_folder, name, names_a_file(name) ? "" : SUFFIX);
    if (is_file(path))
        return path;
    free(path);
    struct strlist names = {0};
    if (policy_list_shipped(loader->kind, &names, loader->error)) {
        char *list = strlist_join(&names, ", ");
        error_set(loader->error, "no %s called \"%s\": name a file, or one of %s",
                  policy_nouns[loader->kind], name, list);
        free(list);
    }
    strlist_free(&names);
    return NULL;
}

/* Beside the child first. A file that extends its own name means the shipped one. */
static char *find_parent(struct loader *loader, const char *child, const char *wanted)
{
    static const char *const suffixes[] = {SUFFIX, ".yml", ""};
    int folder_len = wanted[0] == '/' ? 0 : (int)(basename(child) - child);
    char *itself = NULL;
    for (size_t i = 0; i < ARRAY_LEN(suffixes); i++) {
        char *path = xasprintf("%.*s%s%s", folder_len, child, wanted, suffixes[i]);
        if (is_file(path) && !same_file(path, child)) {
            free(itself);
            return path;
        }
        if (!itself && is_file(path))
            itself = path;
        else
            free(path);
    }
    char *shipped = find_shipped(loader, wanted);
    if (shipped)
        free(itself);
    return shipped ? shipped : itself;
}

static bool is_shipped_file(const struct loader *loader, const char *path)
{
    char *shipped = xasprintf("%s/%s", loader->shipped_folder, basename(path));
    bool same = text_ends_with(path, SUFFIX) && same_file(path, shipped);
    free(shipped);
    return same;
}

static bool lies_under(const char *real, const char *folder)
{
    char *real_folder = realpath(folder, NULL);
    bool under = real_folder && path_is_within(real, real_folder);
    free(real_folder);
    return under;
}

/* Before the file is opened, since even a message about it could quote its text. */
static bool check_within_tree(const struct loader *loader, const char *path)
{
    if (!loader->tree || is_shipped_file(loader, path))
        return true;
    char *real = realpath(path, NULL);
    bool is_apart = !same_file(loader->tree, ".");
    bool ok = (real || FAIL_ERRNO(loader->error, "cannot open %s", path)) &&
              (lies_under(real, loader->tree) || lies_under(real, ".") ||
               FAIL(loader->error,
                    "%s leaves %s%sthe working folder: it leads to %s. Move it, or run Gauntlet "
                    "from a folder that holds it",
                    path, is_apart ? loader->tree : "", is_apart ? " and " : "", real)) &&
              file_check_regular(path, loader->error);
    free(real);
    return ok;
}

static bool load_file(struct loader *loader, const char *path);

static bool load_parent(struct loader *loader, const struct yaml_tree *tree)
{
    const struct yaml_node *extends = yaml_get(tree->root, "extends");
    if (!extends || extends->kind == NODE_NULL)
        return true;
    if (!extends->text)
        return YAML_FAIL(tree, extends, loader->error, "extends must be one name");
    if (loader->chain.count > EXTENDS_LIMIT)
        return YAML_FAIL(tree, extends, loader->error, "extends goes deeper than the limit of %d",
                         EXTENDS_LIMIT);
    char *path = find_parent(loader, tree->name, extends->text);
    if (!path)
        return YAML_FAIL(tree, extends, loader->error, "extends: %s", loader->error->message);

    bool ok = check_within_tree(loader, path) ||
              YAML_FAIL(tree, extends, loader->error, "extends: %s", loader->error->message);
    for (size_t i = 0; ok && i < loader->chain.count; i++) {
        if (same_file(path, loader->chain.items[i])) {
            char *cycle = strlist_join(&loader->chain, " -> ");
            ok = YAML_FAIL(tree, extends, loader->error, "extends forms a cycle: %s -> %s", cycle,
                           path);
            free(cycle);
        }
    }
    ok = ok && load_file(loader, path);
    free(path);
    return ok;
}

/* A shipped one goes by the name that finds it, whatever it calls itself. */
static bool note_origin(struct loader *loader, const char *path)
{
    struct strlist names = {0};
    bool shipped = is_shipped_file(loader, path);
    bool ok = shipped || policy_list_shipped(loader->kind, &names, loader->error);
    provenance_set(loader->origin, shipped ? loader->base : *loader->name, shipped ? NULL : path,
                   &names);
    strlist_free(&names);
    return ok;
}

static bool load_file(struct loader *loader, const char *path)
{
    struct buf text = {0};
    struct yaml_tree tree = {0};
    strlist_add(&loader->chain, path);
    if (!loader->base && is_shipped_file(loader, path))
        loader->base = stem(path);
    bool ok = file_read_text(path, &text, loader->error) &&
              pasted_parse(&tree, path, text.data, text.len, loader->error) &&
              (tree.root->kind != NODE_NULL ||
               FAIL(loader->error, "%s is empty: a %s needs at least a name or extends", path,
                    policy_nouns[loader->kind])) &&
              load_parent(loader, &tree);
    if (ok) {
        free(*loader->name);
        free(*loader->description);
        *loader->name = stem(path);
        *loader->description = xstrdup("");
        ok = schema_apply(loader->schema, loader->filled, &tree, &loader->suspects, loader->error);
    }
    yaml_tree_free(&tree);
    buf_free(&text);
    return ok;
}

static bool load(struct loader *loader, const char *wanted, struct strlist *dead)
{
    loader->shipped_folder = install_data_path(folders[loader->kind], loader->error);
    if (!loader->shipped_folder)
        return false;
    char *path = names_a_file(wanted) ? xstrdup(wanted) : find_shipped(loader, wanted);
    if (!path && is_file(wanted))
        path = xstrdup(wanted);
    bool ok = path && check_within_tree(loader, path) && load_file(loader, path) &&
              note_origin(loader, path);
    ok = dead_entries_judge(&loader->suspects, dead, ok ? loader->error : IGNORE_ERROR) && ok;
    free(path);
    free(loader->shipped_folder);
    strlist_free(&loader->chain);
    return ok;
}

bool load_profile(struct profile *profile, const char *wanted, const char *tree,
                  struct strlist *dead, struct error *error)
{
    struct loader loader = {.kind = POLICY_PROFILE,
                            .schema = &profile_schema,
                            .filled = profile,
                            .name = &profile->name,
                            .description = &profile->description,
                            .origin = &profile->origin,
                            .tree = tree,
                            .error = error};
    bool ok = load(&loader, wanted, dead);
    free(loader.base);
    return ok;
}

bool load_rules(struct rules *rules, const char *wanted, const char *tree, struct strlist *dead,
                struct error *error)
{
    struct loader loader = {.kind = POLICY_RULES,
                            .schema = &rules_schema,
                            .filled = rules,
                            .name = &rules->name,
                            .description = &rules->description,
                            .origin = &rules->origin,
                            .tree = tree,
                            .error = error};
    bool ok = load(&loader, wanted, dead);
    rules->base = loader.base;
    return ok;
}
