#include "policy/handout/image_commands.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/handout/image_packages.h"
#include "policy/handout/placeholder.h"
#include "policy/target/target_random.h"

#define NESTING_LIMIT 4
#define WRITTEN_LIMIT (256 * KIB)
/* These change nothing that a jail could notice in the cell. */
#define WITHOUT_EFFECT                                                                             \
    ": true false set exit wait trap sleep sync tail ls pwd id umask done fi } groupadd addgroup " \
    "usermod chgrp chpasswd ldconfig locale-gen update-ca-certificates dos2unix kctf_setup"

struct step {
    struct image_reading *reading;
    struct image *image;
    const struct shell_command *command;
    const char *program;
    struct strlist options;
    struct strlist operands;
};

static char *path_of(const struct step *self, size_t operand)
{
    return image_path(self->image->workdir, self->operands.items[operand]);
}

static struct strlist matches_of(const struct step *self, size_t operand)
{
    char *pattern = path_of(self, operand);
    const json_t *searched = strpbrk(pattern, "*?[") ? self->image->files : NULL;
    struct strlist paths = image_may_go_on(self->reading, searched)
                               ? image_files_match(self->image->files, pattern)
                               : (struct strlist){0};
    free(pattern);
    return paths;
}

static bool apply_cd(const struct step *self)
{
    if (self->operands.count != 1)
        return false;
    char *folder = path_of(self, 0);
    xreplace(&self->image->workdir, folder);
    free(folder);
    return true;
}

static bool apply_make(const struct step *self)
{
    for (size_t i = 0; i < self->operands.count; i++) {
        char *path = path_of(self, i);
        if (image_file_at(self->image->files, path).kind == IMAGE_NOTHING)
            image_file_put(self->image->files, path,
                           *self->program == 'm' ? IMAGE_FOLDER : IMAGE_WRITTEN, "");
        free(path);
    }
    return true;
}

/* Only a folder takes a look at all the files. */
static bool may_touch(const struct step *self, const char *path)
{
    const json_t *files = self->image->files;
    return image_may_go_on(self->reading,
                           image_file_at(files, path).kind == IMAGE_FOLDER ? files : NULL);
}

static bool apply_rm(const struct step *self)
{
    json_t *files = self->image->files;
    for (size_t i = 0; i < self->operands.count; i++) {
        struct strlist paths = matches_of(self, i);
        for (size_t j = 0; j < paths.count && may_touch(self, paths.items[j]); j++)
            image_files_remove(files, paths.items[j]);
        strlist_free(&paths);
    }
    return true;
}

/* A link is as good as a copy, since no file of the cell can change. */
static bool apply_copy(const struct step *self)
{
    size_t count = self->operands.count;
    if (count < 2 || strlist_has(&self->options, "-t"))
        return false;
    json_t *files = self->image->files;
    char *destination = path_of(self, count - 1);
    bool known = true;
    for (size_t i = 0; i + 1 < count; i++) {
        const char *source = self->operands.items[i];
        enum image_copy_style style = *self->program == 'm'          ? COPY_MOVE
                                      : text_ends_with(source, "/.") ? COPY_CONTENTS
                                                                     : COPY_WHOLE;
        struct strlist paths = matches_of(self, i);
        known = known && (paths.count > 0 || program_is_python(source) ||
                          text_starts_with(source, "/usr/share/zoneinfo"));
        for (size_t j = 0; j < paths.count && may_touch(self, paths.items[j]); j++)
            image_files_copy(files, paths.items[j], files, destination, count > 2, style);
        strlist_free(&paths);
    }
    free(destination);
    return known;
}

static bool write_output(const struct step *self, const char *text)
{
    if (!self->command->output)
        return true;
    json_t *files = self->image->files;
    char *path = image_path(self->image->workdir, self->command->output);
    const char *before = self->command->appends ? image_bytes_at(self->reading, files, path) : "";
    bool is_flag = placeholder_names_a_flag(basename(path));
    bool known = (is_flag || !strstr(text, SHELL_UNKNOWN)) && !strstr(path, SHELL_UNKNOWN) &&
                 strlen(before ? before : "") + strlen(text) <= WRITTEN_LIMIT;
    if (known) {
        char *whole = xasprintf("%s%s", before ? before : "", text);
        self->reading->work += strlen(whole) / KIB;
        image_file_put(files, path, IMAGE_WRITTEN, whole);
        free(whole);
    }
    free(path);
    return known;
}

/* The echo of dash, which is /bin/sh in most images, heeds backslashes without being asked. */
static bool apply_echo(const struct step *self)
{
    bool is_printf = *self->program == 'p';
    char *joined = strlist_join(&self->operands, " ");
    char *format =
        target_random_fill(is_printf && self->operands.count ? self->operands.items[0] : joined);
    struct buf text = {0};
    size_t next = 1;
    for (const char *at = format; *at; at++) {
        if (at[0] == '\\' && at[1] && strchr("nt\\", at[1]))
            buf_puts(&text, *++at == 'n' ? "\n" : *at == 't' ? "\t" : "\\");
        else if (is_printf && text_starts_with(at, "%s") && at++)
            buf_puts(&text, next < self->operands.count ? self->operands.items[next++] : "");
        else
            buf_putc(&text, *at);
    }
    if (!is_printf && !strlist_has(&self->options, "-n"))
        buf_putc(&text, '\n');
    bool known = write_output(self, buf_text(&text));
    buf_free(&text);
    free(format);
    free(joined);
    return known;
}

static bool apply_cat(const struct step *self)
{
    if (self->operands.count == 0 && self->command->document)
        return write_output(self, self->command->document);
    char *path = self->operands.count == 1 ? path_of(self, 0) : NULL;
    char *text = path ? image_text_at(self->reading, self->image->files, path) : NULL;
    bool known = write_output(self, text ? text : SHELL_UNKNOWN);
    free(text);
    free(path);
    return known;
}

static bool apply_chmod(const struct step *self)
{
    for (size_t i = 1; i < self->operands.count; i++)
        image_check_mode(self->reading, self->operands.items[0], self->operands.items[i]);
    self->image->has_owner |=
        self->operands.count > 0 && text_ends_with(self->operands.items[0], "777");
    return true;
}

static bool apply_chown(const struct step *self)
{
    if (self->operands.count > 0)
        self->image->has_owner |= !image_user_is_root(self->operands.items[0]);
    return true;
}

/* What matters is the home folder, since COPY treats a folder that is there in another way. */
static bool apply_useradd(const struct step *self)
{
    for (size_t i = 0; i < self->operands.count; i++) {
        const char *word = self->operands.items[i];
        char *home = image_path("/home", word);
        if (!strstr(word, "bin/") && image_file_at(self->image->files, home).kind == IMAGE_NOTHING)
            image_file_put(self->image->files, home, IMAGE_FOLDER, "");
        free(home);
    }
    return true;
}

/* A start script hides the flag's variable by giving it some other value. */
static void assign(struct image *image, const char *assignment, bool is_exported)
{
    char *name = xmemdup(assignment, strcspn(assignment, "="));
    const char *value = strchr(assignment, '=');
    bool hides = value && placeholder_names_a_variable(name) && json_object_get(image->env, name) &&
                 !placeholder_is_flag(value + 1);
    image_set_variable(image, assignment, is_exported);
    if (hides)
        json_object_del(image->env, name);
    free(name);
}

static bool apply_export(const struct step *self)
{
    for (size_t i = 0; i < self->operands.count; i++)
        assign(self->image, self->operands.items[i], true);
    return true;
}

static bool apply_unset(const struct step *self)
{
    for (size_t i = 0; i < self->operands.count; i++) {
        json_object_del(self->image->variables, self->operands.items[i]);
        json_object_del(self->image->env, self->operands.items[i]);
    }
    return true;
}

static bool apply_source(const struct step *self)
{
    return self->operands.count == 1 && text_ends_with(self->operands.items[0], "/activate");
}

static const struct {
    const char *programs;
    bool (*apply)(const struct step *self);
} appliers[] = {
    {"cd", apply_cd},         {"mkdir touch", apply_make},
    {"rm", apply_rm},         {"mv cp ln", apply_copy},
    {"cat", apply_cat},       {"echo printf", apply_echo},
    {"chmod", apply_chmod},   {"chown", apply_chown},
    {"export", apply_export}, {"useradd adduser", apply_useradd},
    {"unset", apply_unset},   {". source", apply_source},
};

size_t image_command_start(const struct shell_command *command)
{
    size_t at = 0;
    while (at < command->words.count &&
           (text_among(command->words.items[at], "if then else elif while until do ! { sudo") ||
            shell_assigned_name(command->words.items[at])))
        at++;
    return at;
}

/* False if the place of a file depends on what cannot be told. */
static bool sort_words(struct step *self, size_t first)
{
    const struct strlist *words = &self->command->words;
    bool takes_text = text_among(self->program, "echo printf export");
    bool known = true;
    for (size_t i = first + 1; i < words->count; i++) {
        const char *word = words->items[i];
        bool is_option =
            takes_text ? !self->operands.count && text_among(word, "-n -e") : *word == '-';
        if (*self->program == 'm' && strcmp(word, "-m") == 0)
            i++;
        strlist_add(is_option ? &self->options : &self->operands, word);
        known = known && (takes_text || !strstr(word, SHELL_UNKNOWN));
    }
    return known;
}

bool image_command_apply(struct image_reading *reading, struct image *image,
                         const struct shell_command *command)
{
    const struct strlist *words = &command->words;
    size_t first = image_command_start(command);
    reading->work += words->count;
    if (first == words->count) {
        for (size_t i = 0; i < words->count; i++)
            if (shell_assigned_name(words->items[i]))
                assign(image, words->items[i], false);
        return !command->document;
    }
    struct step self = {reading, image, command, basename(words->items[first]), {0}, {0}};
    size_t row = 0;
    while (row < ARRAY_LEN(appliers) && !text_among(self.program, appliers[row].programs))
        row++;
    bool known;
    if (row < ARRAY_LEN(appliers))
        known = sort_words(&self, first) && appliers[row].apply(&self);
    else if (command->output && placeholder_names_a_flag(basename(command->output)))
        known = write_output(&self, SHELL_UNKNOWN);
    else
        known = (text_among(self.program, WITHOUT_EFFECT) && !command->output) ||
                image_packages_read(reading, image, words, first);
    strlist_free(&self.options);
    strlist_free(&self.operands);
    return known;
}

void image_command_remark(struct image_reading *reading, const struct shell_command *command)
{
    image_remark(reading, "Gauntlet does not run \"%s\", so what that does is missing",
                 command->spelled);
}

/* The text that the command would give to another shell; or NULL. The caller frees it. */
static char *inner_script(struct image_reading *reading, const struct image *image,
                          const struct shell_command *command)
{
    const struct strlist *words = &command->words;
    size_t at = image_command_start(command);
    bool names_a_shell =
        at < words->count && text_among(basename(words->items[at]), SHELL_PROGRAMS);
    for (at += names_a_shell; names_a_shell && at < words->count && *words->items[at] == '-'; at++)
        if (text_ends_with(words->items[at], "c") && at + 1 < words->count)
            return xstrdup(words->items[at + 1]);
    if (at == words->count)
        return xstrdup_or_null(command->document);
    char *path = image_path(image->workdir, words->items[at]);
    char *text = names_a_shell || text_ends_with(path, ".sh")
                     ? image_text_at(reading, image->files, path)
                     : NULL;
    free(path);
    return text;
}

static void apply_script(struct image_reading *reading, struct image *image, const char *text,
                         int depth)
{
    struct shell_reader reader = {.at = text};
    struct shell_command command;
    while (image_may_go_on(reading, NULL) && shell_next(&reader, image->variables, &command)) {
        char *inner = depth < NESTING_LIMIT ? inner_script(reading, image, &command) : NULL;
        if (inner) {
            char *workdir = xstrdup(image->workdir);
            apply_script(reading, image, inner, depth + 1);
            xreplace(&image->workdir, workdir);
            free(workdir);
        } else if (!image_command_apply(reading, image, &command)) {
            image_command_remark(reading, &command);
        }
        free(inner);
        shell_command_free(&command);
    }
}

void image_script_apply(struct image_reading *reading, struct image *image, const char *text)
{
    apply_script(reading, image, text, 0);
}
