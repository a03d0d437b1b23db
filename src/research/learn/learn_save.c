#include "research/learn/learn_save.h"

#include <stdlib.h>
#include <string.h>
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
    free(parent);
    free(real);
    return ok;
}

bool learnt_check_folder(const struct policy *base, const char *folder, const char *how_to_force,
                         struct error *error)
{
    struct stat status;
    bool ok = policy_check_amendable(base, error) &&
              ((*folder && (stat(folder, &status) != 0 || S_ISDIR(status.st_mode))) ||
               FAIL(error, "\"%s\" is not a folder", folder));
    for (enum policy_kind file = POLICY_PROFILE; ok && file <= POLICY_RULES; file++) {
        char *path = learnt_path(folder, file);
        ok = check_file(base, path, file, how_to_force, error);
        free(path);
    }
    return ok;
}

static bool save_file(const struct learning *learning, const char *path, enum policy_kind file,
                      struct error *error)
{
    char *parent = parent_of(learning->base, file, error);
    if (!parent)
        return false;
    struct buf text = {0};
    buf_puts(&text, "name: learnt\ndescription: Written by gauntlet learn.\nextends: ");
    yaml_add_word(&text, parent);
    buf_putc(&text, '\n');
    additions_write(&text, &learning->additions, NULL, learning->base, file);
    bool ok = save_make_folders(path, 0777, error) &&
              (access(path, F_OK) == 0 ? save_over : save_new)(path, &text, error);
    buf_free(&text);
    free(parent);
    return ok;
}

bool learnt_save(const struct learning *learning, const char *folder, struct error *error)
{
    bool ok = true;
    for (enum policy_kind file = POLICY_PROFILE; ok && file <= POLICY_RULES; file++) {
        char *path = learnt_path(folder, file);
        ok = save_file(learning, path, file, error);
        free(path);
    }
    return ok;
}
