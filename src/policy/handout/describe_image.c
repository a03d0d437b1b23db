#include "policy/handout/describe_image.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "model/decoy.h"
#include "policy/handout/describe_files.h"
#include "policy/handout/placeholder.h"
#include "policy/handout/shell_expand.h"
#include "policy/target/target_env.h"
#include "policy/target/target_mounts.h"
#include "policy/target/target_paths.h"
#include "policy/target/target_random.h"

/* The cell has its own values for these, or they only concern the build. */
#define UNNEEDED_VARIABLES                                                                         \
    "PATH DEBIAN_FRONTEND VIRTUAL_ENV PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONUTF8 "        \
    "PYTHONIOENCODING PYTHONFAULTHANDLER"

/* It may have two bytes for each line end. */
#define FLAG_FILE_LIMIT (2 * (size_t)DECOY_FLAG_LIMIT)

struct prizes {
    json_t *places;
    char *placeholder;
};

static bool is_utf8(const char *text)
{
    return utf8_valid_prefix(text, strlen(text)) == strlen(text);
}

static void add_prize(struct prizes *prizes, const char *place, const char *text)
{
    json_array_append_new(prizes->places, json_text(place));
    if (text && text[strspn(text, " \t\n")] && !strstr(text, SHELL_UNKNOWN) &&
        strlen(text) <= DECOY_FLAG_LIMIT &&
        (!prizes->placeholder ||
         (placeholder_is_flag(text) && !placeholder_is_flag(prizes->placeholder))))
        xreplace(&prizes->placeholder, text);
}

/* By its name in the image or in the handout, or else by its text. */
static bool holds_the_flag(const struct image *image, const char *path, const char *text)
{
    struct image_file file = image_file_at(image->files, path);
    bool is_plain = text_ends_with(path, ".txt") || !strchr(basename(path) + 1, '.');
    if (file.kind == IMAGE_WITHHELD || (text && is_plain && placeholder_is_flag(text)))
        return true;
    return text && strlen(text) <= DECOY_FLAG_LIMIT && !text_starts_with(text, "#!") &&
           !text_ends_with(path, ".py") &&
           (placeholder_names_a_flag(basename(path)) ||
            (file.kind == IMAGE_COPIED && placeholder_names_a_flag(basename(file.text))));
}

/* Takes the flag's files out of the image, and those that the cell cannot have. */
static void sift_files(struct image_reading *reading, struct image *image, struct prizes *prizes)
{
    struct strlist paths = image_files_list(image->files);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *bytes = image_bytes_at(reading, image->files, path);
        char *text = bytes && strnlen(bytes, FLAG_FILE_LIMIT) < FLAG_FILE_LIMIT
                         ? image_text_at(reading, image->files, path)
                         : NULL;
        bool is_flag = holds_the_flag(image, path, text);
        bool is_free = cell_has_room_at(path) || (path_is_within(path, TARGET_FOLDER)
                                                      ? strcmp(image->workdir, TARGET_FOLDER) == 0
                                                      : is_flag && cell_has_room_for_flag_at(path));
        if (!is_utf8(path) || !is_utf8(image_file_at(image->files, path).text))
            image_remark(reading, "%s is left out, since it is not UTF-8", path);
        else if (is_free && is_flag)
            add_prize(prizes, path, text);
        else if (!is_free && !strlist_has(&reading->consulted, path))
            image_remark(reading, "%s is left out, since the cell uses that place itself", path);
        else if (is_free)
            path = NULL;
        if (path)
            json_object_del(image->files, path);
        free(text);
    }
    strlist_free(&paths);
}

static json_t *sift_variables(struct image_reading *reading, const struct image *image,
                              bool is_command, struct prizes *prizes)
{
    json_t *env = json_object();
    for (void *at = json_object_iter(image->env); at; at = json_object_iter_next(image->env, at)) {
        const char *name = json_object_iter_key(at);
        char *value = target_random_fill(json_string_value(json_object_iter_value(at)));
        char *place = xasprintf("$%s", name);
        struct error why;
        if (text_among(name, UNNEEDED_VARIABLES) || text_starts_with(name, "PIP_")) {
            /* It is left out in silence. */
        } else if (!target_env_check(name, is_command, &why)) {
            image_remark(reading, "%s is not set: %s", place, why.message);
        } else if (placeholder_is_in_variable(name, value)) {
            add_prize(prizes, place, value);
        } else if (strstr(value, SHELL_UNKNOWN) || !is_utf8(value)) {
            image_remark(reading, "%s is not set: Gauntlet cannot tell its value", place);
        } else {
            json_object_set_new(env, name, json_text(value));
        }
        free(place);
        free(value);
    }
    return env;
}

/* The jail's folder becomes that of a target with no `workdir`. */
static void move_if_needed(struct image_reading *reading, struct image *image,
                           struct jail_start *start)
{
    bool script_fits = !start->script || cell_has_room_at(start->script);
    if (strcmp(image->workdir, TARGET_FOLDER) == 0 ||
        (script_fits && cell_has_room_for_workdir(image->workdir)))
        return;
    char *folder = script_fits ? xstrdup(image->workdir) : image_path(start->script, "..");
    image_remark(reading,
                 "the cell uses %s itself, so those files are in " TARGET_FOLDER
                 ", and a run starts in /tmp, which has links to them",
                 folder);
    image_files_copy(image->files, folder, image->files, TARGET_FOLDER, false, COPY_CONTENTS);
    if (folder[1])
        image_files_remove(image->files, folder);
    if (start->script && path_is_within(start->script, folder)) {
        char *script = image_path(TARGET_FOLDER, path_from(folder, start->script));
        xreplace(&start->script, script);
        free(script);
    }
    xreplace(&image->workdir, TARGET_FOLDER);
    free(folder);
}

static bool is_writable(const struct image *image)
{
    char *pattern = image_path(image->workdir, "*");
    struct strlist entries = image_files_match(image->files, pattern);
    bool writable = !image->is_read_only && (!image->has_user || image->has_owner) &&
                    cell_has_room_at(image->workdir) && entries.count <= TARGET_MOUNT_LIMIT / 2;
    strlist_free(&entries);
    free(pattern);
    return writable;
}

static void describe_prizes(json_t *keys, const struct prizes *prizes, bool is_deployed)
{
    if (json_array_size(prizes->places))
        json_object_set(keys, is_deployed ? "flag_only_at" : "flag", prizes->places);
    if (prizes->placeholder)
        json_object_set_new(keys, "flag_like", json_text(prizes->placeholder));
}

void describe_image(json_t *keys, struct image_reading *reading, struct image *image,
                    struct jail_start *start)
{
    struct prizes prizes = {.places = json_array()};
    bool is_deployed = strcmp(image->workdir, TARGET_FOLDER) != 0;
    move_if_needed(reading, image, start);
    sift_files(reading, image, &prizes);
    json_t *env = sift_variables(reading, image, !start->script, &prizes);
    if (start->script)
        json_object_set_new(keys, "script", json_text(path_from(image->workdir, start->script)));
    else
        json_object_set_new(keys, "command", json_strlist(&start->command));
    if (strcmp(image->workdir, TARGET_FOLDER) != 0)
        json_object_set_new(keys, "workdir", json_text(image->workdir));
    if (is_writable(image))
        json_object_set_new(keys, "writable", json_true());
    describe_files(keys, reading->handout, image->files, image->workdir);
    if (json_object_size(env))
        json_object_set(keys, "env", env);
    describe_prizes(keys, &prizes, is_deployed);
    if (is_deployed)
        json_object_set_new(keys, "deployed_python",
                            json_text(image->python ? image->python : TARGET_PYTHON_UNKNOWN));
    if (reading->packages.count)
        json_object_set_new(keys, "packages", json_strlist(&reading->packages));
    json_decref(env);
    json_decref(prizes.places);
    free(prizes.placeholder);
}
