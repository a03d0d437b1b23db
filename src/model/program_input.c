#include "model/program_input.h"

#include <limits.h>
#include <string.h>

#include "base/text.h"

static json_t *made(json_t **input)
{
    return *input ? *input : (*input = json_object());
}

bool input_set_stdin(json_t **input, const char *bytes, size_t len, struct error *error)
{
    if (len > INPUT_BYTE_LIMIT)
        return FAIL(error, "standard input is larger than the limit of %zu MiB",
                    INPUT_BYTE_LIMIT / MIB);
    json_object_set_new(made(input), "stdin", json_stringn_nocheck(bytes, len));
    return true;
}

static bool check_files(json_t *files, struct error *error)
{
    size_t total = 0;
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at))
        total += json_string_length(json_object_iter_value(at));
    if (json_object_size(files) > INPUT_FILE_LIMIT)
        return FAIL(error, "a run takes at most %d files", INPUT_FILE_LIMIT);
    return total <= INPUT_BYTE_LIMIT ||
           FAIL(error, "the files together are larger than the limit of %zu MiB",
                INPUT_BYTE_LIMIT / MIB);
}

bool input_add_file(json_t **input, const char *name, const char *bytes, size_t len,
                    struct error *error)
{
    if (!*name || strchr(name, '/') || text_among(name, ". ..") || strlen(name) > NAME_MAX)
        return FAIL(error,
                    "\"%.300s\" cannot name a file in the working folder: give a name of 1 to %d "
                    "bytes, with no slash",
                    name, NAME_MAX);
    if (!json_object_get(*input, "files"))
        json_object_set_new(made(input), "files", json_object());
    json_t *files = json_object_get(*input, "files");
    if (json_object_get(files, name))
        return FAIL(error, "two files are called %s, and both would go in the working folder",
                    name);
    json_object_set_new_nocheck(files, name, json_stringn_nocheck(bytes, len));
    return check_files(files, error);
}

bool input_fall_back(json_t **input, json_t *defaults, struct error *error)
{
    if (!*input || !defaults) {
        *input = *input ? *input : json_incref(defaults);
        return true;
    }
    json_t *both = json_copy(*input);
    json_t *files = json_copy(json_object_get(*input, "files"));
    if (files) {
        json_object_update_missing(files, json_object_get(defaults, "files"));
        json_object_set_new(both, "files", files);
    }
    json_object_update_missing(both, defaults);
    json_decref(*input);
    *input = both;
    return check_files(files, error);
}

static bool check_text(const char *what, const json_t *value, struct error *error)
{
    size_t len = json_string_length(value);
    const char *bytes = value ? json_string_value(value) : "";
    return (strlen(bytes) == len && utf8_valid_prefix(bytes, len) == len &&
            utf8_valid_prefix(what, strlen(what)) == strlen(what)) ||
           FAIL(error, "%s is not UTF-8 text, so a case's header cannot hold it", what);
}

bool input_check_text(json_t *input, struct error *error)
{
    json_t *files = json_object_get(input, "files");
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at))
        if (!check_text(json_object_iter_key(at), json_object_iter_value(at), error))
            return false;
    return check_text("standard input", json_object_get(input, "stdin"), error);
}

static void pack_part(struct buf *out, const char *name, const json_t *value)
{
    size_t len = json_string_length(value);
    buf_add(out, name, strlen(name) + 1);
    buf_add(out, &len, sizeof len);
    buf_add(out, json_string_value(value), len);
}

void input_pack(struct buf *out, json_t *input)
{
    json_t *files = json_object_get(input, "files");
    if (json_object_get(input, "stdin"))
        pack_part(out, "", json_object_get(input, "stdin"));
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at))
        pack_part(out, json_object_iter_key(at), json_object_iter_value(at));
}

bool input_next(const struct buf *packed, size_t *at, struct input_part *part)
{
    if (*at >= packed->len)
        return false;
    part->name = packed->data + *at;
    *at += strlen(part->name) + 1;
    memcpy(&part->len, packed->data + *at, sizeof part->len);
    part->bytes = packed->data + *at + sizeof part->len;
    *at += sizeof part->len + part->len;
    return true;
}
