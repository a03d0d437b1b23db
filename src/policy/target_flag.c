#include "policy/target_flag.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "model/decoy.h"

#define PLACE_LIMIT 32
#define PLACE_LENGTH_LIMIT 200

static bool add_variable(struct target *target, const char *name, struct error *error)
{
    bool is_name = *name && !isdigit((unsigned char)*name);
    for (const char *at = name; *at; at++)
        is_name = is_name && isascii(*at) && text_is_word_byte(*at);
    if (!is_name)
        return FAIL(error, "$%s is not the name of a variable", name);
    if (text_among(name, "PATH HOME TMPDIR LANG TZ " DECOY_SECRET_NAME " " DECOY_PID_NAME))
        return FAIL(error, "the cell uses $%s itself", name);
    strlist_add_new(&target->flag_variables, name);
    return true;
}

static bool add_path(struct target *target, const char *path, struct error *error)
{
    static const char *const taken[] = {"/usr",       "/bin",        "/sbin",
                                        "/lib",       "/lib64",      "/dev",
                                        "/proc",      "/opt/python", "/etc/alternatives",
                                        "/etc/group", "/etc/hosts",  "/etc/ld.so.cache"};
    if (strcmp(path, DECOY_FLAG) == 0)
        return true;
    bool free_place =
        !decoy_at(path) && !path_is_within("/tmp", path) && !path_is_within(TARGET_FOLDER, path);
    for (size_t i = 0; i < ARRAY_LEN(taken); i++)
        free_place =
            free_place && !path_is_within(path, taken[i]) && !path_is_within(taken[i], path);
    if (!free_place)
        return FAIL(error, "the cell uses %s itself", path);
    strlist_add_new(&target->flag_files, path);
    return true;
}

static bool add_relative(struct target *target, const char *name, struct error *error)
{
    int folder_len = (int)(basename(target->entry) - target->entry);
    char *beside = xasprintf(TARGET_FOLDER "/%.*s%s", folder_len, target->entry, name);
    /* The working folder has a link to it, which the script may remove. */
    bool ok = add_path(target, beside, error);
    free(beside);
    return ok;
}

bool target_flag_add(struct target *target, const char *place, struct error *error)
{
    if (target->flag_files.count + target->flag_variables.count >= PLACE_LIMIT)
        return FAIL(error, "more places than the limit of %d", PLACE_LIMIT);
    if (strlen(place) > PLACE_LENGTH_LIMIT)
        return FAIL(error, "a place is longer than the limit of %d bytes", PLACE_LENGTH_LIMIT);
    if (*place == '$')
        return add_variable(target, place + 1, error);
    char *path = path_tidy(place);
    bool ok = (path && *path) ||
              FAIL(error, "\"%s\" is no place: name a file, without \"..\", or a $VARIABLE", place);
    ok = ok && (*path == '/' ? add_path : add_relative)(target, path, error);
    free(path);
    return ok;
}

void target_flag_add_usual(struct target *target)
{
    static const char *const places[] = {"flag.txt", "/flag.txt", "$FLAG"};
    for (size_t i = 0; i < ARRAY_LEN(places); i++)
        target_flag_add(target, places[i], IGNORE_ERROR);
}

size_t target_flag_value_length(const char *text)
{
    size_t len = strlen(text);
    while (len > 0 && strchr(" \t\n", text[len - 1]))
        len--;
    return len;
}

static bool check_flag(const struct buf *text, const char *path, struct error *error)
{
    size_t len = target_flag_value_length(buf_text(text));
    if (len == 0)
        return FAIL(error, "%s is empty", path);
    /* The line end after it is free. */
    return (len <= DECOY_FLAG_LIMIT && text->len <= DECOY_FLAG_LIMIT + 1) ||
           FAIL(error, "%s is longer than the limit of %zu KiB for a flag", path,
                DECOY_FLAG_LIMIT / KIB);
}

bool target_flag_read(struct target *target, const char *path, struct error *error)
{
    struct buf text = {0};
    bool ok = file_check_regular(path, error) && file_read_text(path, &text, error) &&
              check_flag(&text, path, error);
    if (ok) {
        xreplace(&target->flag_text, text.data);
        xreplace(&target->flag_path, path);
        strlist_add(&target->files.sources, path);
        target->stamp = target_files_stamp(&target->files);
        /* The digest enters the cell, so it is not made from the flag itself. */
        target->digest = digest_bytes(target->digest, &target->stamp, sizeof target->stamp);
    }
    buf_free(&text);
    return ok;
}

static json_t *places_in(const struct buf *bytes, const char *secret)
{
    struct buf spelled = {0};
    json_t *places = json_array();
    if (!encode_like(buf_text(bytes), bytes->len, secret, strlen(secret), &spelled, IGNORE_ERROR)) {
        buf_free(&spelled);
        buf_puts(&spelled, secret);
    }
    const char *start = buf_text(bytes);
    for (const char *at = start;
         (at = memmem(at, bytes->len - (size_t)(at - start), spelled.data, spelled.len));
         at += spelled.len)
        json_array_append_new(places,
                              json_pack("[II]", (json_int_t)(at - start), (json_int_t)spelled.len));
    buf_free(&spelled);
    return places;
}

bool target_secret_find(struct target *target, struct error *error)
{
    target->secret_places = json_object();
    for (size_t i = 0; i < target->files.count; i++) {
        const struct target_file *file = &target->files.items[i];
        /* The target's YAML file may be among them, and of course has it. */
        bool is_the_yaml = strcmp(file->name, basename(target->path)) == 0;
        json_t *places = places_in(&file->bytes, target->secret);
        if (json_array_size(places) && !is_the_yaml)
            json_object_set(target->secret_places, file->name, places);
        json_decref(places);
    }
    return json_object_size(target->secret_places) ||
           FAIL(error,
                "neither %s nor a file under \"files\" holds it, so no leak of it could be seen: "
                "give it exactly as it is written there",
                target->entry);
}
