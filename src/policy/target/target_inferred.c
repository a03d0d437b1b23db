#include "policy/target/target_inferred.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/decode.h"
#include "base/json.h"
#include "base/text.h"
#include "policy/handout/handout.h"
#include "policy/handout/handout_files.h"
#include "policy/handout/lone_script.h"
#include "policy/handout/placeholder.h"
#include "policy/target/target_flag.h"
#include "policy/yaml_write.h"

#define SETTINGS_LIMIT (16 * KIB)

/* Takes over the keys. */
static void add_keys(struct target *target, json_t *keys)
{
    struct buf text = {0};
    buf_puts(&text, target->text ? target->text : "");
    yaml_write(&text, keys, YAML_WRITE_WRAPPED);
    free(target->text);
    target->text = buf_take(&text);
    json_decref(keys);
}

/* Many challenges call theirs "handout", and then the folder above has the name. */
static json_t *name_of(const char *path, bool is_archive)
{
    char *real = realpath(path, NULL);
    char *whole = xstrdup(real && !is_archive ? real : path);
    if (!is_archive &&
        text_among(basename(whole),
                   "handout dist distfiles files public attachments src chal chall challenge") &&
        basename(whole) > whole + 1)
        *strrchr(whole, '/') = '\0';
    char *name = basename(whole);
    for (int i = 0; is_archive && i < 2; i++) {
        char *dot = strrchr(name, '.');
        if (dot && dot != name && (i == 0 || strcasecmp(dot, ".tar") == 0))
            *dot = '\0';
    }
    json_t *json = json_text(*name ? name : "handout");
    free(whole);
    free(real);
    return json;
}

static void add_comments(struct target *target, bool is_archive)
{
    struct buf text = {0};
    buf_printf(&text, "# Save this file %s.\n",
               is_archive ? "beside the archive" : "in the handout's folder");
    for (size_t i = 0; i < target->remarks.count; i++) {
        buf_puts(&text, "# ");
        for (const char *at = target->remarks.items[i]; *at; at++)
            buf_putc(&text, (char)(*at >= ' ' && *at <= '~' ? *at : '?'));
        buf_putc(&text, '\n');
    }
    target->text = buf_take(&text);
}

bool target_infer_from_handout(struct target *target, struct target_files *handout,
                               struct error *error)
{
    const char *given = target->path;
    struct stat status;
    bool is_file = stat(given, &status) == 0 && !S_ISDIR(status.st_mode);
    const char *dockerfile = is_file && dockerfile_rank(given) ? basename(given) : NULL;
    bool is_archive = is_file && !dockerfile;
    char *path = dockerfile ? xasprintf("%.*s.", (int)(dockerfile - given), given) : xstrdup(given);
    json_t *keys = json_pack("{so so}", "name", name_of(path, is_archive), "from",
                             json_text(is_archive ? basename(path) : "."));
    bool ok = handout_files_read(handout, path, error) &&
              handout_describe(handout, dockerfile, keys, &target->remarks, error);
    strlist_add_from(&target->files.sources, &handout->sources, 0);
    add_comments(target, is_archive);
    add_keys(target, keys);
    free(path);
    if (ok)
        return true;
    char *remarks = strlist_join(&target->remarks, "\n");
    error_prefix(error, "%s", given);
    error_quote(error, remarks);
    free(remarks);
    return false;
}

void target_infer_from_script(struct target *target, const char *name)
{
    add_keys(target,
             json_pack("{so so}", "name", json_text(name), "script", json_text(target->entry)));
}

static char *placeholder_in(const struct target_file *file, bool is_python, bool only_named)
{
    struct buf text = {0};
    char *literal = NULL;
    if (file->bytes.len <= (is_python ? MIB : SETTINGS_LIMIT) &&
        decode_text(buf_text(&file->bytes), file->bytes.len, DECODE_PYTHON, &text, NULL,
                    IGNORE_ERROR))
        literal = is_python ? placeholder_in_script(buf_text(&text), only_named)
                            : placeholder_in_settings(file->name, buf_text(&text));
    buf_free(&text);
    return literal;
}

void target_infer_secret(struct target *target, bool is_inferred)
{
    const struct target_files *files = &target->files;
    const struct target_file *entry = target_files_find(files, target->entry);
    if (entry && !target_is_script(target) && !file_is_python(entry))
        entry = NULL;
    target->secret = entry ? placeholder_in(entry, true, true) : NULL;
    for (size_t i = 0; !target->secret && i < files->count; i++)
        target->secret = placeholder_in(&files->items[i], file_is_python(&files->items[i]), true);
    if (!target->secret && entry)
        target->secret = placeholder_in(entry, true, false);
    if (target->secret && !target_secret_find(target, IGNORE_ERROR))
        xreplace(&target->secret, NULL);
    if (target->secret && is_inferred)
        add_keys(target, json_pack("{so}", "secret", json_text(target->secret)));
}
