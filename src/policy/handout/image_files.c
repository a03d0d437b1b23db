#include "policy/handout/image_files.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

char *image_path(const char *folder, const char *path)
{
    char *whole = xasprintf("%s/%s", *path == '/' ? "" : folder, path);
    struct buf tidy = {0};
    for (const char *at = whole; *(at += strspn(at, "/"));) {
        size_t len = strcspn(at, "/");
        if (len == 2 && memcmp(at, "..", 2) == 0)
            buf_truncate(&tidy, tidy.len ? (size_t)(basename(tidy.data) - tidy.data) - 1 : 0);
        else if (len != 1 || *at != '.')
            buf_printf(&tidy, "/%.*s", (int)len, at);
        at += len;
    }
    buf_truncate(&tidy, TARGET_PATH_LIMIT + 1);
    if (tidy.len == 0)
        buf_putc(&tidy, '/');
    free(whole);
    return buf_take(&tidy);
}

static struct image_file file_of(const json_t *entry)
{
    const char *text = json_string_value(json_array_get(entry, 1));
    return (struct image_file){(enum image_file_kind)json_integer_value(json_array_get(entry, 0)),
                               text ? text : ""};
}

struct image_file image_file_at(const json_t *files, const char *path)
{
    return path[1] ? file_of(json_object_get(files, path)) : (struct image_file){IMAGE_FOLDER, ""};
}

static json_t *new_entry(enum image_file_kind kind, const char *text)
{
    return json_pack("[io]", (int)kind, json_string_nocheck(text));
}

static void put_entry(json_t *files, const char *path, json_t *entry)
{
    if (!path[1])
        return;
    json_object_set_nocheck(files, path, entry);
    char *folder = xstrdup(path);
    for (char *slash; (slash = strrchr(folder, '/')) && slash != folder;) {
        *slash = '\0';
        if (image_file_at(files, folder).kind == IMAGE_FOLDER)
            break;
        json_object_set_new_nocheck(files, folder, new_entry(IMAGE_FOLDER, ""));
    }
    free(folder);
}

void image_file_put(json_t *files, const char *path, enum image_file_kind kind, const char *text)
{
    json_t *entry = new_entry(kind, text);
    put_entry(files, path, entry);
    json_decref(entry);
}

struct strlist image_files_list(json_t *files)
{
    struct strlist paths = {0};
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at))
        if (file_of(json_object_iter_value(at)).kind != IMAGE_FOLDER)
            strlist_add(&paths, json_object_iter_key(at));
    strlist_sort(&paths);
    return paths;
}

struct strlist image_files_match(const json_t *files, const char *pattern)
{
    struct strlist paths = {0};
    if (image_file_at(files, pattern).kind != IMAGE_NOTHING) {
        strlist_add(&paths, pattern);
    } else if (strpbrk(pattern, "*?[")) {
        json_t *all = (json_t *)files;
        for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at))
            if (fnmatch(pattern, json_object_iter_key(at), FNM_PATHNAME) == 0)
                strlist_add(&paths, json_object_iter_key(at));
    }
    strlist_sort(&paths);
    return paths;
}

void image_files_remove(json_t *files, const char *path)
{
    if (image_file_at(files, path).kind != IMAGE_FOLDER) {
        json_object_del(files, path);
        return;
    }
    for (void *at = json_object_iter(files), *next; at; at = next) {
        next = json_object_iter_next(files, at);
        if (path_is_within(json_object_iter_key(at), path))
            json_object_del(files, json_object_iter_key(at));
    }
}

json_t *image_files_under(json_t *files, const char *folder)
{
    json_t *under = json_object();
    size_t len = folder[1] ? strlen(folder) : 0;
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at)) {
        const char *path = json_object_iter_key(at);
        if (path_is_within(path, folder) && path[len])
            json_object_set_nocheck(under, path + len, json_object_iter_value(at));
    }
    return under;
}

void image_files_copy(json_t *from, const char *source, json_t *to, const char *destination,
                      bool into, enum image_copy_style style)
{
    json_t *entry = json_incref(json_object_get(from, source));
    bool is_folder = image_file_at(from, source).kind == IMAGE_FOLDER;
    json_t *under = is_folder ? image_files_under(from, source) : NULL;
    into = (into || image_file_at(to, destination).kind == IMAGE_FOLDER) &&
           !(is_folder && style == COPY_CONTENTS);
    char *place = image_path(destination, into ? basename(source) : ".");
    if (style == COPY_MOVE)
        image_files_remove(from, source);
    if (entry)
        put_entry(to, place, entry);
    for (void *at = json_object_iter(under); at; at = json_object_iter_next(under, at)) {
        char *path = image_path(place, json_object_iter_key(at) + 1);
        put_entry(to, path, json_object_iter_value(at));
        free(path);
    }
    free(place);
    json_decref(under);
    json_decref(entry);
}

json_t *image_files_of(const struct target_files *handout)
{
    json_t *files = json_object();
    for (size_t i = 0; i < handout->count; i++) {
        const struct target_file *file = &handout->items[i];
        char *path = image_path("/", file->name);
        image_file_put(files, path, S_ISDIR(file->mode) ? IMAGE_FOLDER : IMAGE_COPIED, file->name);
        free(path);
    }
    return files;
}
