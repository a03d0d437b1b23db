#include "policy/handout/handout_files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "policy/handout/handout_archive.h"

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int dockerfile_rank(const char *name)
{
    const char *base = basename(name);
    const char *dot = strrchr(base, '.');
    if (strcasecmp(base, "Dockerfile") == 0 || strcasecmp(base, "Containerfile") == 0)
        return 3;
    if (!dot || text_among(dot, ".py .yaml .yml .dockerignore .bak .orig .zip .tar .gz") ||
        (strncasecmp(base, "Dockerfile.", strlen("Dockerfile.")) != 0 &&
         strcasecmp(dot, ".Dockerfile") != 0))
        return 0;
    return strstr(base, "local") || strstr(base, "dev") || strstr(base, "test") ? 1 : 2;
}

bool names_a_handout(const char *path)
{
    return is_folder(path) || dockerfile_rank(path) || file_is_archive(path);
}

/* What macOS adds to an archive, and the folders of tools, such as .git. */
static bool is_litter(const char *name)
{
    for (const char *at = name; at; at = strchr(at, '/') ? strchr(at, '/') + 1 : NULL)
        if (path_is_within(at, "__MACOSX") || text_starts_with(at, "._") ||
            path_is_within(at, ".DS_Store") || (*at == '.' && strchr(at, '/')))
            return true;
    return false;
}

/* A player may have made a virtual environment there. */
static bool is_left_out_of_folder(const char *path, bool is_a_folder)
{
    char *settings = xasprintf("%s/pyvenv.cfg", path);
    bool left_out = is_litter(basename(path)) ||
                    (is_a_folder && (*basename(path) == '.' || access(settings, F_OK) == 0));
    free(settings);
    return left_out;
}

static bool read_folder(struct target_files *files, const char *path, struct error *error)
{
    char *real = realpath(path, NULL);
    bool ok = real ? target_files_walk(files, real, "", is_left_out_of_folder, error)
                   : FAIL_ERRNO(error, "cannot read it");
    free(real);
    return ok;
}

/* The length of the start that all names share, if that is a folder's name and a slash. */
static size_t wrapping_length(const struct target_files *files)
{
    const char *top = NULL;
    for (size_t i = 0; i < files->count; i++) {
        const struct target_file *file = &files->items[i];
        if (strchr(file->name, '/') || (S_ISDIR(file->mode) && *file->name == '.'))
            continue;
        if (top || !S_ISDIR(file->mode))
            return 0;
        top = file->name;
    }
    return top ? strlen(top) + 1 : 0;
}

static bool read_archive(struct target_files *files, const char *path, struct error *error)
{
    struct target_files all = {0};
    bool ok = handout_archive_read(&all, path, is_litter, error);
    size_t len = wrapping_length(&all);
    for (size_t i = 0; ok && i < all.count; i++)
        if (!len || strchr(all.items[i].name, '/'))
            ok = target_files_put(files, all.items[i].name + len, &all.items[i], error);
    strlist_add(&files->sources, path);
    target_files_free(&all);
    return ok;
}

bool handout_files_read(struct target_files *files, const char *path, struct error *error)
{
    bool ok = is_folder(path) ? read_folder(files, path, error) : read_archive(files, path, error);
    /* A zip often has no modes, and a Dockerfile sets them as it copies. */
    for (size_t i = 0; i < files->count; i++) {
        const char *bytes = buf_text(&files->items[i].bytes);
        if (text_starts_with(bytes, "#!") || text_starts_with(bytes, "\177ELF"))
            files->items[i].mode |= S_IXUSR | S_IXGRP | S_IXOTH;
    }
    return ok;
}
