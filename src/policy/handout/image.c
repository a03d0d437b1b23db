#include "policy/handout/image.h"

#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/text.h"
#include "policy/handout/placeholder.h"
#include "policy/handout/shell_expand.h"

#define REMARK_LIMIT 20
#define TEXT_LIMIT (256 * KIB)
/* In files that are looked at. A step costs some of this even among few files. */
#define WORK_LIMIT 500000
#define STEP_WORK 50
#define BYTES_PER_WORK 64
#define DIGITS "0123456789"

/* The python3 that a release of a distribution installs. */
static const struct {
    const char *image;
    const char *tags;
    const char *python;
} releases[] = {
    {"ubuntu", "18.04 bionic", "3.6"}, {"ubuntu", "20.04 focal", "3.8"},
    {"ubuntu", "22.04 jammy", "3.10"}, {"ubuntu", "24.04 noble", "3.12"},
    {"debian", "10 buster", "3.7"},    {"debian", "11 bullseye", "3.9"},
    {"debian", "12 bookworm", "3.11"}, {"debian", "13 trixie", "3.13"},
};

/* The numbers that the text starts with, if they are at least two. The caller frees them. */
static char *version_at(const char *text, const char *prefix)
{
    size_t len = strspn(text, DIGITS);
    int parts = len ? 1 : 0;
    for (; parts && parts < 3 && text[len] == '.' && strspn(text + len + 1, DIGITS); parts++)
        len += 1 + strspn(text + len + 1, DIGITS);
    if (len == 1 && (*text == '2' || *prefix))
        return xasprintf("%s%s", prefix, *text == '2' ? "2.7" : "3");
    return parts > 1 && len < 12 ? xasprintf("%s%.*s", prefix, (int)len, text) : NULL;
}

static char *python_of(const char *name, const char *tag)
{
    if (text_among(name, "python pypy"))
        return version_at(tag, strcmp(name, "pypy") == 0 ? name : "");
    if (strstr(tag, "python"))
        return version_at(strstr(tag, "python") + strlen("python"), "");
    char *release = xmemdup(tag, strcspn(tag, strcmp(name, "debian") == 0 ? "-." : "-"));
    char *python = NULL;
    for (size_t i = 0; !python && i < ARRAY_LEN(releases); i++)
        if (strcmp(name, releases[i].image) == 0 && text_among(release, releases[i].tags))
            python = xstrdup(releases[i].python);
    free(release);
    return python;
}

struct image image_from_registry(const char *reference)
{
    static const char *const folders[] = {
        "/etc",     "/home",    "/mnt", "/opt", "/root",    "/srv",          "/tmp",
        "/var/tmp", "/usr/bin", "/bin", "/run", "/usr/src", "/etc/xinetd.d", "/usr/local/bin"};
    struct image image = {.files = json_object(),
                          .variables = json_object(),
                          .env = json_object(),
                          .workdir = xstrdup("/")};
    for (size_t i = 0; i < ARRAY_LEN(folders); i++)
        image_file_put(image.files, folders[i], IMAGE_FOLDER, "");
    char *name = xmemdup(reference, strcspn(reference, "@"));
    char *colon = strchr(basename(name), ':');
    if (colon)
        *colon = '\0';
    image.python = python_of(basename(name), colon ? colon + 1 : "");
    image.is_jail = text_ends_with(name, "pwn.red/jail") || text_ends_with(name, "redpwn/jail");
    free(name);
    return image;
}

struct image image_inherit(struct image_reading *reading, const struct image *parent)
{
    reading->work += json_object_size(parent->files) + 2 * json_object_size(parent->variables) +
                     parent->entrypoint.count + parent->cmd.count;
    for (size_t i = 0; i < parent->cmd.count; i++)
        reading->work += strlen(parent->cmd.items[i]) / BYTES_PER_WORK;
    for (size_t i = 0; i < parent->entrypoint.count; i++)
        reading->work += strlen(parent->entrypoint.items[i]) / BYTES_PER_WORK;
    struct image image = *parent;
    image.name = NULL;
    image.files = json_copy(parent->files);
    image.variables = json_copy(parent->variables);
    image.env = json_copy(parent->env);
    image.workdir = xstrdup(parent->workdir);
    image.python = xstrdup_or_null(parent->python);
    image.inner_root = xstrdup_or_null(parent->inner_root);
    image.entrypoint = image.cmd = (struct strlist){0};
    strlist_add_from(&image.entrypoint, &parent->entrypoint, 0);
    strlist_add_from(&image.cmd, &parent->cmd, 0);
    image.cmd_is_inherited = true;
    return image;
}

void image_enter(struct image *image, const char *folder)
{
    char *root = image_path(image->workdir, folder);
    json_t *files = image_files_under(image->files, root);
    json_decref(image->files);
    image->files = files;
    xreplace(&image->workdir, "/");
    xreplace(&image->inner_root, NULL);
    free(root);
}

void image_set_variable(struct image *image, const char *assignment, bool is_exported)
{
    size_t len = strcspn(assignment, "=");
    char *name = xmemdup(assignment, len);
    if (assignment[len])
        json_object_set_new_nocheck(image->variables, name,
                                    json_string_nocheck(assignment + len + 1));
    json_t *value = json_object_get(image->variables, name);
    if (value && (is_exported || json_object_get(image->env, name)))
        json_object_set_nocheck(image->env, name, value);
    free(name);
}

bool image_user_is_root(const char *user)
{
    return text_among(user, "root 0") || text_starts_with(user, "root:") ||
           text_starts_with(user, "0:");
}

void image_free(struct image *image)
{
    free(image->name);
    json_decref(image->files);
    json_decref(image->variables);
    json_decref(image->env);
    free(image->workdir);
    free(image->python);
    free(image->inner_root);
    strlist_free(&image->entrypoint);
    strlist_free(&image->cmd);
    *image = (struct image){0};
}

void image_remark(struct image_reading *reading, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = xvasprintf(format, args);
    va_end(args);
    char *remark = reading->line ? xasprintf("%s:%d: %.400s", reading->file, reading->line, text)
                                 : xasprintf("%.400s", text);
    if (reading->remarks.count < REMARK_LIMIT)
        strlist_add_new(&reading->remarks, remark);
    else
        reading->remarks_left_out++;
    free(remark);
    free(text);
}

void image_check_mode(struct image_reading *reading, const char *mode, const char *path)
{
    char *end;
    long bits = strtol(mode, &end, 8);
    if (*end ? strstr(mode, "+s") != NULL : bits & (S_ISUID | S_ISGID))
        image_remark(reading, "%s does not change the user, since the cell has only one", path);
    else if (placeholder_names_a_flag(basename(path)) &&
             (*end ? strstr(mode, "-r") != NULL : !(bits & (S_IRGRP | S_IROTH))))
        image_remark(reading, "the mode %s is not kept: the jail can read %s", mode, path);
}

bool image_may_go_on(struct image_reading *reading, const json_t *files)
{
    reading->work += STEP_WORK + json_object_size(files);
    return !image_work_is_used_up(reading);
}

bool image_work_is_used_up(const struct image_reading *reading)
{
    return reading->work > WORK_LIMIT;
}

static struct buf bytes_at(const struct image_reading *reading, const json_t *files,
                           const char *path)
{
    struct image_file file = image_file_at(files, path);
    if (file.kind == IMAGE_WRITTEN)
        return (struct buf){.data = (char *)file.text, .len = strlen(file.text)};
    if (file.kind != IMAGE_COPIED)
        return (struct buf){0};
    const struct buf *bytes = &target_files_find(reading->handout, file.text)->bytes;
    return (struct buf){.data = (char *)buf_text(bytes), .len = bytes->len};
}

const char *image_bytes_at(const struct image_reading *reading, const json_t *files,
                           const char *path)
{
    return bytes_at(reading, files, path).data;
}

char *image_text_at(struct image_reading *reading, const json_t *files, const char *path)
{
    struct buf bytes = bytes_at(reading, files, path);
    struct buf text = {0};
    reading->work += bytes.len <= TEXT_LIMIT ? bytes.len / BYTES_PER_WORK : 0;
    if (bytes.data && bytes.len <= TEXT_LIMIT &&
        decode_text(bytes.data, bytes.len, DECODE_PYTHON, &text, NULL, IGNORE_ERROR))
        return buf_take(&text);
    buf_free(&text);
    return NULL;
}

void image_reading_free(struct image_reading *reading)
{
    strlist_free(&reading->remarks);
    strlist_free(&reading->packages);
    strlist_free(&reading->consulted);
}
