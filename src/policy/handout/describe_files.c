#include "policy/handout/describe_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "policy/target/target_paths.h"

struct describer {
    const struct target_files *handout;
    json_t *files;
    const char *folder;
    json_t *verdicts; /* for a folder and its source, whether that was copied whole */
    json_t *listed;
    json_t *placed;
};

static bool was_copied_whole(const struct describer *self, const char *path, const char *source)
{
    for (size_t i = 0; i < self->handout->count; i++) {
        const struct target_file *file = &self->handout->items[i];
        if (!S_ISREG(file->mode) || !path_is_within(file->name, source) ||
            strstr(file->name + strlen(source), "/."))
            continue;
        char *place = xasprintf("%s%s", path, file->name + strlen(source));
        struct image_file there = image_file_at(self->files, place);
        free(place);
        if (there.kind != IMAGE_COPIED || strcmp(there.text, file->name) != 0)
            return false;
    }
    return true;
}

static void add(const struct describer *self, const char *path, const char *source)
{
    const char *name = path_from(self->folder, path);
    if (strcmp(name, source) == 0)
        json_array_append_new(self->listed, json_text(name));
    else
        json_object_set_new(self->placed, name, json_text(source));
}

/* Adds the folder, if it was copied whole and has not been added yet. */
static bool cover(const struct describer *self, const char *path, const char *source)
{
    char *key = xasprintf("%s//%s", path, source);
    if (!json_object_get(self->verdicts, key)) {
        bool whole = !path_is_within(self->folder, path) && was_copied_whole(self, path, source);
        json_object_set_new(self->verdicts, key, json_boolean(whole));
        if (whole)
            add(self, path, source);
    }
    bool covered = json_is_true(json_object_get(self->verdicts, key));
    free(key);
    return covered;
}

/* By the largest folder that brings it along, or else by itself. */
static void add_copy(const struct describer *self, const char *path, const char *source)
{
    bool covered = false;
    for (const char *rest = strchr(source, '/'); rest && !covered; rest = strchr(rest + 1, '/')) {
        size_t len = strlen(path) > strlen(rest) ? strlen(path) - strlen(rest) : 0;
        if (len == 0 || strcmp(path + len, rest) != 0 || strstr(rest, "/."))
            continue;
        char *folder = xmemdup(path, len);
        char *source_folder = xmemdup(source, (size_t)(rest - source));
        covered = !json_object_get(self->placed, path_from(self->folder, folder)) ||
                          strcmp(json_text_at(self->placed, path_from(self->folder, folder)),
                                 source_folder) == 0
                      ? cover(self, folder, source_folder)
                      : false;
        free(source_folder);
        free(folder);
    }
    if (!covered)
        add(self, path, source);
}

static void set_unless_empty(json_t *keys, const char *key, json_t *value)
{
    if (json_array_size(value) || json_object_size(value))
        json_object_set(keys, key, value);
    json_decref(value);
}

void describe_files(json_t *keys, const struct target_files *handout, json_t *files,
                    const char *folder)
{
    struct describer self = {handout, files, folder, json_object(), json_array(), json_object()};
    json_t *written = json_object();
    struct strlist paths = image_files_list(files);
    for (size_t i = 0; i < paths.count; i++) {
        struct image_file file = image_file_at(files, paths.items[i]);
        if (file.kind == IMAGE_COPIED)
            add_copy(&self, paths.items[i], file.text);
        else
            json_object_set_new(written, path_from(folder, paths.items[i]), json_text(file.text));
    }
    set_unless_empty(keys, "files", self.listed);
    set_unless_empty(keys, "place", self.placed);
    set_unless_empty(keys, "write", written);
    json_decref(self.verdicts);
    strlist_free(&paths);
}
