#include "policy/target/target_store.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "policy/target/target_paths.h"
#include "policy/target/target_random.h"

bool target_store_has_file(const struct target_store *store, const char *name)
{
    char *path = store->handout ? path_tidy(name) : xasprintf("%s/%s", store->folder, name);
    const struct target_file *file =
        store->handout && path ? target_files_find(store->handout, path) : NULL;
    struct stat status = {.st_mode = file ? file->mode : 0};
    bool has =
        *name != '/' && (store->handout || stat(path, &status) == 0) && S_ISREG(status.st_mode);
    free(path);
    return has;
}

char *target_store_name(const struct target *target, const char *place)
{
    char *filled = target_random_fill(place);
    char *tidy = path_tidy(filled);
    if (tidy && *place == '/')
        xreplace(&tidy, strcmp(tidy, target_folder(target)) == 0 ? ""
                        : *tidy                                  ? target_name_at(target, tidy)
                                                                 : "/");
    free(filled);
    return tidy;
}

static bool put(struct target *target, const char *place, const struct target_file *file,
                struct error *error)
{
    char *name = target_store_name(target, place);
    struct target_file placed = *file;
    placed.origin = name && file->name && strcmp(name, file->name) != 0 ? file->name : NULL;
    bool is_folder_itself = name && text_among(*name ? name : "/", "/");
    bool ok = !name || (is_folder_itself && !S_ISDIR(file->mode))
                  ? FAIL(error, "\"%s\" is no place: name a file, without \"..\"", place)
                  : is_folder_itself || target_files_find(&target->files, name) ||
                        target_files_put(&target->files, name, &placed, error);
    free(name);
    return ok;
}

static bool copy_from(struct target *target, const struct target_files *all, const char *name,
                      const char *place, struct error *error)
{
    const struct target_file *file = target_files_find(all, name);
    if (!file && *name)
        return FAIL(error, "the handout has no %s", name);
    if (file && S_ISREG(file->mode))
        return put(target, place, file, error);
    bool ok = true;
    for (file = all->items; ok && file < all->items + all->count; file++) {
        if (*name && !path_is_within(file->name, name))
            continue;
        char *rest = xasprintf("%s%s", *name ? "" : "/", file->name + strlen(name));
        char *path = xasprintf("%s%s", place, rest);
        ok = strstr(rest, "/.") || put(target, path, file, error);
        free(path);
        free(rest);
    }
    return ok;
}

bool target_store_bring(struct target *target, const struct target_store *store, const char *name,
                        const char *place, struct error *error)
{
    char *tidy = *name == '/' ? NULL : path_tidy(name);
    if (!tidy)
        return FAIL(error, "%s leaves the target's folder: name what lies under it", name);
    struct target_files read = {0};
    bool ok = (store->handout || target_files_walk(&read, store->folder, tidy, NULL, error)) &&
              copy_from(target, store->handout ? store->handout : &read, tidy, place, error);
    strlist_add_from(&target->files.sources, &read.sources, 0);
    target_files_free(&read);
    free(tidy);
    return ok;
}

bool target_store_write(struct target *target, const char *text, const char *place,
                        struct error *error)
{
    struct target_file file = {.mode = S_IFREG | (text_starts_with(text, "#!") ? 0755 : 0644),
                               .bytes = {.data = (char *)text, .len = strlen(text)}};
    return put(target, place, &file, error);
}
