#include "policy/target/target_flag.h"

#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "model/decoy.h"
#include "policy/target/target_env.h"
#include "policy/target/target_mounts.h"
#include "policy/target/target_paths.h"
#include "policy/target/target_random.h"

#define PLACE_LIMIT 32
#define PLACE_LENGTH_LIMIT 200

static bool add_variable(struct target *target, const char *name, struct error *error)
{
    if (!target_env_check(name, true, error))
        return false;
    if (text_among(name, "PATH HOME TMPDIR LANG TZ"))
        return FAIL(error, "the cell uses $%s itself", name);
    strlist_add_new(&target->flag_variables, name);
    return true;
}

static bool add_path(struct target *target, const char *path, struct error *error)
{
    if (strcmp(path, DECOY_FLAG) == 0)
        return true;
    if (!cell_has_room_for_flag_at(path))
        return FAIL(error, "the cell uses %s itself", path);
    strlist_add_new(&target->flag_files, path);
    return true;
}

static bool add_relative(struct target *target, const char *name, struct error *error)
{
    char *entry = target_path_of(target, target->entry);
    char *beside = xasprintf("%.*s%s", (int)(basename(entry) - entry), entry, name);
    /* The working folder has a link to it, which the script may remove. */
    bool ok = add_path(target, beside, error);
    free(beside);
    free(entry);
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
    char *filled = target_random_fill(place);
    char *path = path_tidy(filled);
    free(filled);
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
    char *in_workdir = target_path_of(target, places[0]);
    if (target->workdir)
        target_flag_add(target, in_workdir, IGNORE_ERROR);
    free(in_workdir);
}

size_t target_flag_value_length(const char *text)
{
    size_t len = strlen(text);
    while (len > 0 && strchr(" \t\n", text[len - 1]))
        len--;
    return len;
}

/* A placeholder keeps all but its body, and its length too if that leaves enough digits. */
char *target_flag_make(const struct target *target)
{
    const char *like = target->flag_like;
    if (target->flag_text || !like)
        return xstrdup_or_null(target->flag_text);
    size_t whole = target_flag_value_length(like);
    size_t len = whole;
    size_t start = secret_body(like, &len);
    size_t count = utf8_length(like + start, len);
    bool is_enough = count >= DECOY_LEAST_DIGITS && !memchr(like, '\n', whole);
    char digits[DECOY_FLAG_LIMIT + 1] = "";
    target_random_digits(digits, is_enough ? count : DECOY_SECRET_LEN);
    if (!is_enough &&
        (start == 0 || whole + DECOY_SECRET_LEN > DECOY_FLAG_LIMIT || memchr(like, '\n', whole)))
        return xasprintf("FLAG{%s}%s", digits, text_ends_with(like, "\n") ? "\n" : "");
    return xasprintf("%.*s%s%s", (int)start, like, digits, like + start + len);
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
        bool is_the_yaml = strcmp(file->name, basename(target->path)) == 0 &&
                           strcmp(file->name, target->entry) != 0;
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
