#include "research/learn/learn_save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "base/text.h"

char *learnt_path(const char *folder, enum policy_kind file)
{
    return xasprintf("%s%s%s.yaml", folder, text_ends_with(folder, "/") ? "" : "/",
                     file == POLICY_PROFILE ? "profile" : "rules");
}

/* What `extends` is to say; the caller frees it. */
static char *parent_of(const struct policy *base, enum policy_kind file, struct error *error)
{
    const struct provenance *origin =
        file == POLICY_PROFILE ? &base->profile.origin : &base->rules.origin;
    char *parent = origin->file ? realpath(origin->file, NULL) : xstrdup(origin->id);
    if (!parent)
        error_set(error, "%s is no file that another could extend", origin->file);
    return parent;
}

static bool check_file(const struct policy *base, const char *path, enum policy_kind file,
                       const char *how_to_force, struct error *error)
{
    char *parent = parent_of(base, file, error);
    char *real = realpath(path, NULL);
    bool ok = parent != NULL;
    if (ok && real)
        ok = file_check_regular(path, error) &&
             (strcmp(real, parent) != 0 ||
              FAIL(error, "what is learnt extends %s, so name another folder", path)) &&
             (!how_to_force || FAIL(error, "%s exists: %s", path, how_to_force));
    else if (ok && lstat(path, &(struct stat){0}) == 0)
        ok = FAIL(error, "%s is a link that leads nowhere", path);
    free(parent);
    free(real);
    return ok && save_check(path, !how_to_force, error);
}

/* The shortest start of the path that does not exist; NULL if all of it does. */
static char *first_missing(const char *path)
{
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        char *start = xmemdup(path, (size_t)(end - path));
        if (lstat(start, &(struct stat){0}) != 0)
            return start;
        free(start);
    }
    return NULL;
}

static bool lock_folder(struct learnt_folder *folder, struct error *error)
{
    const char *path = folder->path;
    folder->lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0)
        return FAIL_ERRNO(error, "cannot open the folder %s", path);
    bool locked = flock(folder->lock, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno != EWOULDBLOCK)
        return FAIL_ERRNO(error, "cannot lock the folder %s", path);
    /* The last holder may have removed it as it let go. */
    struct stat status;
    if (locked && fstat(folder->lock, &status) == 0 && status.st_nlink > 0)
        return true;
    /* Even if we made it, it is the other's now. */
    xreplace(&folder->first_made, NULL);
    return FAIL(error, "another learn is using %s: wait for it, or name another folder", path);
}

bool learnt_claim(struct learnt_folder *folder, const char *path, const struct policy *base,
                  const char *how_to_force, struct error *error)
{
    *folder = (struct learnt_folder){xstrdup(path), -1, !how_to_force, first_missing(path)};
    struct stat status;
    bool ok = policy_check_amendable(base, error) &&
              ((*path && (stat(path, &status) != 0 || S_ISDIR(status.st_mode))) ||
               FAIL(error, "\"%s\" is not a folder", path));
    for (enum policy_kind file = POLICY_PROFILE; ok && file <= POLICY_RULES; file++) {
        char *file_path = learnt_path(path, file);
        ok = (folder->lock >= 0 ||
              (save_make_folders(file_path, ACCESSPERMS, error) && lock_folder(folder, error))) &&
             check_file(base, file_path, file, how_to_force, error);
        free(file_path);
    }
    return ok;
}

static bool format_file(struct buf *text, const struct learning *learning, enum policy_kind file,
                        struct error *error)
{
    char *parent = parent_of(learning->base, file, error);
    if (!parent)
        return false;
    buf_puts(text, "name: learnt\ndescription: Written by gauntlet learn.\nextends: ");
    yaml_add_word(text, parent);
    buf_putc(text, '\n');
    additions_write(text, &learning->additions, NULL, learning->base, file);
    free(parent);
    return true;
}

bool learnt_save(const struct learning *learning, const struct learnt_folder *folder,
                 struct error *error)
{
    char *paths[] = {learnt_path(folder->path, POLICY_PROFILE),
                     learnt_path(folder->path, POLICY_RULES)};
    struct buf texts[ARRAY_LEN(paths)] = {0};
    bool ok = format_file(&texts[0], learning, POLICY_PROFILE, error) &&
              format_file(&texts[1], learning, POLICY_RULES, error) &&
              save_pair(paths, texts, folder->may_replace, error);
    for (size_t i = 0; i < ARRAY_LEN(paths); i++) {
        free(paths[i]);
        buf_free(&texts[i]);
    }
    return ok;
}

/* From the innermost outwards. Past a "..", the path may lead to folders that are not ours. */
static void remove_if_empty(char *path, const char *first_made)
{
    if (strstr(path + strlen(first_made), "/.."))
        return;
    for (char *end = strchr(path, '\0'); end && end >= path + strlen(first_made);
         end = strrchr(path, '/')) {
        *end = '\0';
        rmdir(path);
    }
}

void learnt_release(struct learnt_folder *folder)
{
    if (!folder->path)
        return;
    if (folder->first_made)
        remove_if_empty(folder->path, folder->first_made);
    fd_close(&folder->lock);
    free(folder->path);
    free(folder->first_made);
    *folder = (struct learnt_folder){0};
}
