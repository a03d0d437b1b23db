#include "policy/handout/image_build.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/json.h"
#include "base/text.h"
#include "policy/handout/dockerfile.h"
#include "policy/handout/image_commands.h"
#include "policy/handout/placeholder.h"
#include "policy/python/python_choice.h"

#define BLANKS " \t"

struct builder {
    struct image_reading *reading;
    json_t *context;
    struct image before; /* holds what ARG sets before the first stage */
    struct image *stages;
    size_t stage_count;
    struct strlist flags; /* of the line that is being read, such as "--from=app" */
};

static struct image *current(struct builder *self)
{
    return self->stage_count ? &self->stages[self->stage_count - 1] : &self->before;
}

/* NULL if the line has no flag that starts so. */
static const char *flag_value(const struct builder *self, const char *start)
{
    for (size_t i = 0; i < self->flags.count; i++)
        if (text_starts_with(self->flags.items[i], start))
            return self->flags.items[i] + strlen(start);
    return NULL;
}

/* False if the text is no JSON list of strings. */
static bool read_list(const char *text, struct strlist *words)
{
    json_t *list = *text == '[' ? json_loads(text, 0, NULL) : NULL;
    json_add_strings(words, list);
    bool is_list = list && words->count == json_array_size(list);
    if (!is_list)
        strlist_free(words);
    json_decref(list);
    return is_list;
}

/* By its name or its number. NULL if there is none among the first `count`. */
static struct image *find_stage(struct builder *self, const char *name, size_t count)
{
    char *end;
    size_t number = strtoul(name, &end, 10);
    if (*name && !*end)
        return number < count ? &self->stages[number] : NULL;
    for (size_t i = count; i-- > 0;)
        if (self->stages[i].name && strcasecmp(self->stages[i].name, name) == 0)
            return &self->stages[i];
    return NULL;
}

static void read_from(struct builder *self, const char *text)
{
    struct strlist words = {0};
    shell_split(text, self->before.variables, &words);
    const char *base = words.count ? words.items[0] : "";
    const struct image *parent = find_stage(self, base, self->stage_count);
    struct image image = parent ? image_inherit(self->reading, parent) : image_from_registry(base);
    image.name = words.count > 2 ? xstrdup(words.items[2]) : NULL;
    *ARRAY_PUSH(self->stages, self->stage_count) = image;
    strlist_free(&words);
}

static void read_arg(struct builder *self, const char *text)
{
    struct image *image = current(self);
    struct strlist words = {0};
    shell_split(text, image->variables, &words);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        char *name = xmemdup(word, strcspn(word, "="));
        char *assignment =
            strchr(word, '=')
                ? xstrdup(word)
                : xasprintf("%s=%s", name, json_text_at(self->before.variables, name));
        if (!json_object_get(image->env, name))
            image_set_variable(image, assignment, false);
        free(assignment);
        free(name);
    }
    strlist_free(&words);
}

/* Either NAME=value as often as it likes, or one NAME and then its value. */
static void read_env(struct builder *self, const char *text)
{
    struct image *image = current(self);
    struct strlist words = {0};
    shell_split(text, image->variables, &words);
    if (words.count > 0 && !strchr(words.items[0], '=')) {
        char *assignment = strlist_join(&words, " ");
        if (words.count > 1)
            assignment[strlen(words.items[0])] = '=';
        image_set_variable(image, assignment, true);
        free(assignment);
    } else {
        for (size_t i = 0; i < words.count; i++)
            image_set_variable(image, words.items[i], true);
    }
    strlist_free(&words);
}

/* The caller frees it. */
static char *expanded(struct builder *self, const char *text)
{
    struct strlist words = {0};
    shell_split(text, current(self)->variables, &words);
    char *whole = strlist_join(&words, " ");
    strlist_free(&words);
    return whole;
}

static void read_workdir(struct builder *self, const char *text)
{
    struct image *image = current(self);
    char *name = expanded(self, text);
    char *path = image_path(image->workdir, name);
    image_file_put(image->files, path, IMAGE_FOLDER, "");
    xreplace(&image->workdir, path);
    free(path);
    free(name);
}

static void read_user(struct builder *self, const char *text)
{
    char *user = expanded(self, text);
    current(self)->has_user = !image_user_is_root(user);
    free(user);
}

/* A shell's folder and variables end with it. */
static void read_run(struct builder *self, const char *text)
{
    struct image *image = current(self);
    struct strlist words = {0};
    struct buf script = {0};
    if (!read_list(text, &words))
        buf_puts(&script, text);
    for (size_t i = 0; i < words.count; i++) {
        for (const char *at = words.items[i]; *at; at++)
            buf_printf(&script, strchr(" \t\n'\"\\$`#" SHELL_OPERATORS, *at) ? "\"%s%c\"" : "%s%c",
                       strchr("\"\\$`", *at) ? "\\" : "", *at);
        buf_putc(&script, ' ');
    }
    struct image shell = *image;
    shell.variables = json_copy(image->variables);
    shell.env = json_copy(image->env);
    shell.workdir = xstrdup(image->workdir);
    self->reading->work += 2 * json_object_size(image->variables);
    image_script_apply(self->reading, &shell, buf_text(&script));
    image->python = shell.python;
    image->has_owner = shell.has_owner;
    json_decref(shell.variables);
    json_decref(shell.env);
    free(shell.workdir);
    buf_free(&script);
    strlist_free(&words);
}

static void read_start(struct builder *self, const char *text, struct strlist *words)
{
    strlist_free(words);
    if (!read_list(text, words)) {
        strlist_add_words(words, "/bin/sh -c");
        strlist_add(words, text);
    }
    current(self)->start_line = self->reading->line;
}

static void read_cmd(struct builder *self, const char *text)
{
    read_start(self, text, &current(self)->cmd);
    current(self)->cmd_is_inherited = false;
}

static void read_entrypoint(struct builder *self, const char *text)
{
    read_start(self, text, &current(self)->entrypoint);
    if (current(self)->cmd_is_inherited)
        strlist_free(&current(self)->cmd);
}

/* What pip installed there is known from its own command. */
static bool holds_packages(const char *path)
{
    return strstr(path, "-packages") || strstr(path, "venv") || strstr(path, "local") ||
           text_among(basename(path), "install uv uvx");
}

static void note_absent(struct builder *self, const char *source, const char *destination,
                        bool into)
{
    struct image *image = current(self);
    const char *stage = flag_value(self, "--from=");
    into |= image_file_at(image->files, destination).kind == IMAGE_FOLDER;
    char *place = image_path(destination, into ? basename(source) : ".");
    if (placeholder_names_a_flag(basename(source)) && !strpbrk(source, "*?[")) {
        image_file_put(image->files, place, IMAGE_WITHHELD, source);
    } else if (stage && !holds_packages(source)) {
        image_remark(self->reading, "%s is missing, since it is made in %s", place, stage);
    } else if (!stage && !strpbrk(source, "*?[")) {
        self->reading->missing++;
        image_remark(self->reading, "%s is missing, since the handout has no %s", place, source);
    }
    free(place);
}

static void copy_source(struct builder *self, json_t *from, const char *source,
                        const char *destination, bool into)
{
    struct image *image = current(self);
    const char *mode = flag_value(self, "--chmod=");
    char *pattern = image_path("/", source);
    struct strlist paths = image_files_match(from, pattern);
    if (paths.count == 0)
        note_absent(self, source, destination, into);
    for (size_t i = 0; i < paths.count; i++) {
        bool is_folder = image_file_at(from, paths.items[i]).kind == IMAGE_FOLDER;
        if (image_may_go_on(self->reading, is_folder ? from : NULL))
            image_files_copy(from, paths.items[i], image->files, destination,
                             into || paths.count > 1, COPY_CONTENTS);
    }
    if (mode)
        image_check_mode(self->reading, mode, source);
    strlist_free(&paths);
    free(pattern);
}

/* A stage that takes another's whole system runs the jail in that. */
static void copy_sources(struct builder *self, const struct strlist *words)
{
    struct image *image = current(self);
    const char *stage = flag_value(self, "--from=");
    const struct image *earlier = stage ? find_stage(self, stage, self->stage_count - 1) : NULL;
    struct image foreign = image_from_registry(stage && !earlier ? stage : "");
    const struct image *from = earlier ? earlier : &foreign;
    json_t *files = stage ? from->files : self->context;
    const char *last = words->items[words->count - 1];
    char *destination = image_path(image->workdir, last);
    for (size_t i = 0; i + 1 < words->count && image_may_go_on(self->reading, files); i++) {
        copy_source(self, files, words->items[i], destination,
                    words->count > 2 || text_ends_with(last, "/") || text_ends_with(last, "/."));
        if (stage && text_among(words->items[i], "/ /.")) {
            xreplace(&image->python, from->python);
            xreplace(&image->inner_root, destination);
        }
    }
    free(destination);
    image_free(&foreign);
}

static void read_copy(struct builder *self, const char *text)
{
    struct image *image = current(self);
    struct shell_command command = {0};
    struct strlist *words = &command.words;
    if (strchr(text, '\n')) {
        shell_next(&(struct shell_reader){.at = text}, image->variables, &command);
    } else if (!read_list(text, words)) {
        shell_split(text, image->variables, words);
    } else {
        for (size_t i = 0; i < words->count && image_may_go_on(self->reading, NULL); i++) {
            char *word = shell_expand_document(words->items[i], image->variables);
            xreplace(&words->items[i], word);
            free(word);
        }
    }
    image->has_owner |=
        flag_value(self, "--chown=") && !image_user_is_root(flag_value(self, "--chown="));
    char *path = words->count ? image_path(image->workdir, words->items[words->count - 1]) : NULL;
    if (command.document && words->count == 1 && !text_ends_with(words->items[0], "/"))
        image_file_put(image->files, path, IMAGE_WRITTEN, command.document);
    else if (command.document || words->count < 2 || flag_value(self, "--parents") ||
             flag_value(self, "--exclude"))
        image_remark(self->reading, "Gauntlet does not know this form of COPY, so a file may be "
                                    "missing or in another place");
    if (!command.document && words->count > 1)
        copy_sources(self, words);
    free(path);
    shell_command_free(&command);
}

static void read_add(struct builder *self, const char *text)
{
    if (strstr(text, "://") || strstr(text, "git@"))
        image_remark(self->reading, "Gauntlet fetches nothing, so what ADD fetches is missing");
    else if (strstr(text, ".tar") || strstr(text, ".tgz"))
        image_remark(self->reading, "Gauntlet unpacks no archive within a handout, so what ADD "
                                    "unpacks is missing");
    else
        read_copy(self, text);
}

static const struct {
    const char *keywords;
    void (*read)(struct builder *self, const char *text); /* NULL: it means nothing to a jail */
} instructions[] = {
    {"FROM", read_from},
    {"ARG", read_arg},
    {"ENV", read_env},
    {"WORKDIR", read_workdir},
    {"USER", read_user},
    {"RUN", read_run},
    {"CMD", read_cmd},
    {"ENTRYPOINT", read_entrypoint},
    {"COPY", read_copy},
    {"ADD", read_add},
    {"EXPOSE LABEL MAINTAINER HEALTHCHECK STOPSIGNAL VOLUME SHELL", NULL},
};

static void read_line(struct builder *self, const struct docker_line *line)
{
    const char *text = line->text;
    self->reading->line = line->number;
    strlist_free(&self->flags);
    for (; text_starts_with(text, "--"); text += strspn(text, BLANKS))
        shell_read_word(&text, "", current(self)->variables, false, &self->flags);
    size_t row = 0;
    while (row < ARRAY_LEN(instructions) && !text_among(line->keyword, instructions[row].keywords))
        row++;
    if (row == ARRAY_LEN(instructions))
        image_remark(self->reading, "Gauntlet does not know the instruction %.40s", line->keyword);
    else if (!self->stage_count && !text_among(line->keyword, "FROM ARG"))
        image_remark(self->reading, "%s comes before FROM, and is left out", line->keyword);
    else if (instructions[row].read)
        instructions[row].read(self, text);
}

/* An author who names an image by its digest may note its version, as in "# Python 3.10.12". */
static void take_python_from_comment(struct image_reading *reading, const char *dockerfile,
                                     struct image *image)
{
    for (const char *line = dockerfile; !image->python && *line; line += *line == '\n') {
        char version[16];
        char *text = xmemdup(line, strcspn(line, "\n"));
        reading->line++;
        if (sscanf(text, " # %*1[Pp]ython%*1[ :]%15[0-9.]", version) == 1 && strchr(version, '.') &&
            python_is_version(version)) {
            image->python = xstrdup(version);
            image_remark(reading, "only this comment says which Python the image has: %s", version);
        }
        line += strlen(text);
        free(text);
    }
    reading->line = 0;
}

bool image_build(struct image_reading *reading, const char *dockerfile, json_t *context,
                 struct image *image, struct error *error)
{
    struct builder self = {reading, context, image_from_registry(""), NULL, 0, {0}};
    struct dockerfile file = dockerfile_open(dockerfile);
    struct docker_line line;
    while (image_may_go_on(reading, NULL) && dockerfile_next(&file, &line)) {
        read_line(&self, &line);
        docker_line_free(&line);
    }
    reading->line = 0;
    *image = self.stage_count ? self.stages[self.stage_count - 1] : (struct image){0};
    take_python_from_comment(reading, dockerfile, image);
    for (size_t i = 0; i + 1 < self.stage_count; i++)
        image_free(&self.stages[i]);
    free(self.stages);
    image_free(&self.before);
    strlist_free(&self.flags);
    return self.stage_count || FAIL(error, "%s has no FROM line", reading->file);
}
