#include "policy/handout/start_line.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/handout/image_commands.h"
#include "policy/handout/image_packages.h"
#include "policy/handout/start_wrappers.h"

#define DEPTH_LIMIT 16
#define JAIL_VARIABLE "JAIL_ENV_"
#define WEB_SERVERS "flask gunicorn uvicorn hypercorn waitress-serve fastapi http.server"
/* With these, a script runs as it does anyway. */
#define PLAIN_OPTIONS "uBIEsqb"

struct follower {
    struct image_reading *reading;
    struct image *image;
    struct jail_start *start;
    bool is_served; /* something that waits for connections has been passed */
    int depth;
    struct error *error; /* why the last thing that was tried is no start */
};

static bool follow(struct follower *self, const struct strlist *words);

static bool refuse_server(const struct follower *self, const char *name)
{
    return FAIL(self->error,
                "it starts %s, a web server, and Gauntlet gives a jail its input on standard "
                "input: write an adapter that calls the service's code",
                name);
}

static bool take_command(struct follower *self, const char *program, const struct strlist *words,
                         size_t rest)
{
    jail_start_free(self->start);
    strlist_add(&self->start->command, program);
    strlist_add_from(&self->start->command, words, rest);
    return true;
}

static bool follow_python(struct follower *self, const struct strlist *words)
{
    size_t at = 1;
    for (; at < words->count && *words->items[at] == '-'; at++) {
        const char *word = words->items[at];
        const char *next = at + 1 < words->count ? words->items[at + 1] : "";
        if (strcmp(word, "-m") == 0 && text_among(next, WEB_SERVERS))
            return refuse_server(self, next);
        if (strcmp(word, "-W") == 0 || (strcmp(word, "-X") == 0 && strcmp(next, "utf8") == 0))
            at++;
        else if (!word[1] || word[1 + strspn(word + 1, PLAIN_OPTIONS)])
            break;
    }
    image_note_python(self->image, words->items[0]);
    if (at >= words->count || *words->items[at] == '-')
        return take_command(self, "python", words, 1);
    char *path = image_path(self->image->workdir, words->items[at]);
    bool is_folder = image_file_at(self->image->files, path).kind == IMAGE_FOLDER;
    bool ok = is_folder || image_bytes_at(self->reading, self->image->files, path) ||
              FAIL(self->error, "it starts %s, which does not come from the handout", path);
    if (ok && (is_folder || at + 1 < words->count)) {
        take_command(self, "python", words, 1);
    } else if (ok) {
        jail_start_free(self->start);
        self->start->script = xstrdup(path);
    }
    free(path);
    return ok;
}

/* Puts the script's arguments in the place of "$@". */
static void pass_arguments(struct strlist *words, const struct strlist *arguments, size_t first)
{
    struct strlist passed = {0};
    for (size_t i = 0; i < words->count; i++) {
        if (strcmp(words->items[i], SHELL_ARGUMENTS) == 0 && passed.count <= i)
            strlist_add_from(&passed, arguments, first);
        else
            strlist_add(&passed, words->items[i]);
    }
    strlist_free(words);
    *words = passed;
}

struct script_outcome {
    bool starts_python;
    bool handles_input; /* it reads the player's input itself, or gives the Python another */
};

/* The last Python that it starts is the jail. `arguments` from `first` on are those of "$@". */
static struct script_outcome follow_script(struct follower *self, const char *text,
                                           const struct strlist *arguments, size_t first)
{
    struct script_outcome outcome = {0};
    struct shell_reader reader = {.at = text};
    struct shell_command command;
    struct shell_command starter = {0};
    bool was_served = self->is_served;
    self->reading->work += strlen(text) / KIB;
    for (bool has_left = false; !has_left && image_may_go_on(self->reading, NULL) &&
                                shell_next(&reader, self->image->variables, &command);) {
        pass_arguments(&command.words, arguments, first);
        size_t at = image_command_start(&command);
        const char *program = at < command.words.count ? command.words.items[at] : "";
        if (text_among(program, "read head")) {
            outcome.handles_input = true;
        } else if (image_command_apply(self->reading, self->image, &command)) {
            outcome.handles_input |=
                strcmp(program, "cat") == 0 && command.words.count == at + 1 && !command.is_fed;
        } else if (follow(self, &command.words)) {
            if (outcome.starts_python)
                image_command_remark(self->reading, &starter);
            outcome.starts_python = true;
            outcome.handles_input |= command.is_fed;
            has_left = self->is_served != was_served || strcmp(program, "exec") == 0;
            xreplace(&starter.spelled, command.spelled);
        } else {
            image_command_remark(self->reading, &command);
        }
        shell_command_free(&command);
    }
    shell_command_free(&starter);
    outcome.handles_input &= self->is_served == was_served;
    return outcome;
}

/* A script that does more than start the Python is run as it is, in the image as it found it. */
static bool follow_shell_text(struct follower *self, const char *text, const struct strlist *words,
                              size_t arguments)
{
    struct image before = image_inherit(self->reading, self->image);
    struct strlist *remarks = &self->reading->remarks;
    size_t remark_count = remarks->count;
    struct script_outcome outcome = follow_script(self, text, words, arguments);
    if (outcome.handles_input && strstr(text, "python"))
        outcome.starts_python = true;
    if (outcome.starts_python && outcome.handles_input) {
        xreplace(&before.python, self->image->python);
        struct image after = *self->image;
        *self->image = before;
        before = after;
        take_command(self, basename(words->items[0]), words, 1);
    }
    /* Such a script is not left out in part: it is run whole, or not at all. */
    while ((!outcome.starts_python || outcome.handles_input) && remarks->count > remark_count)
        free(remarks->items[--remarks->count]);
    image_free(&before);
    return outcome.starts_python;
}

static bool follow_shell(struct follower *self, const struct strlist *words)
{
    size_t at = 1;
    bool takes_text = false;
    for (; at < words->count && *words->items[at] == '-'; at++) {
        takes_text |= words->items[at][1] != '-' && strchr(words->items[at], 'c');
        at += text_ends_with(words->items[at], "o");
    }
    if (at >= words->count)
        return FAIL(self->error, "it starts a shell, which is not Python");
    error_set(self->error, "it starts a shell script that starts no Python");
    if (takes_text)
        return follow_shell_text(self, words->items[at], words, at + 2);
    char *path = image_path(self->image->workdir, words->items[at]);
    char *text = image_text_at(self->reading, self->image->files, path);
    char *assignment = xasprintf("0=%s", path);
    image_set_variable(self->image, assignment, false);
    strlist_add_new(&self->reading->consulted, path);
    bool ok = text ? follow_shell_text(self, text, words, at + 1)
                   : FAIL(self->error, "it starts %s, which does not come from the handout", path);
    free(assignment);
    free(text);
    free(path);
    return ok;
}

/* The caller frees it. */
static char *find_program(const struct follower *self, const char *program)
{
    static const char *const folders[] = {"/usr/local/bin", "/usr/bin", "/bin"};
    for (size_t i = 0; !strchr(program, '/') && i < ARRAY_LEN(folders); i++) {
        char *path = image_path(folders[i], program);
        if (image_bytes_at(self->reading, self->image->files, path))
            return path;
        free(path);
    }
    return image_path(self->image->workdir, program);
}

/* By its first line, as the kernel does. */
static bool follow_file(struct follower *self, const struct strlist *words)
{
    char *path = find_program(self, words->items[0]);
    char *text = image_text_at(self->reading, self->image->files, path);
    const char *bytes = text ? text : image_bytes_at(self->reading, self->image->files, path);
    const char *source = image_file_at(self->image->files, path).text;
    struct strlist inner = {0};
    if (bytes && text_starts_with(bytes, "#!")) {
        char *line = xmemdup(bytes + 2, strcspn(bytes + 2, "\r\n"));
        shell_split(line, NULL, &inner);
        free(line);
    } else if (bytes && (text || text_ends_with(source, ".py"))) {
        strlist_add(&inner, text_ends_with(source, ".py") ? "python" : "sh");
    }
    bool ok =
        inner.count > 0 || FAIL(self->error, "it starts %s, which is not Python", words->items[0]);
    strlist_add(&inner, path);
    strlist_add_from(&inner, words, 1);
    ok = ok && follow(self, &inner);
    strlist_free(&inner);
    free(text);
    free(path);
    return ok;
}

static bool follow_program(struct follower *self, const struct strlist *words)
{
    const char *program = basename(words->items[0]);
    struct strlist inner = {0};
    if (program_is_python(program))
        return follow_python(self, words);
    if (text_among(program, SHELL_PROGRAMS))
        return follow_shell(self, words);
    if (text_among(program, WEB_SERVERS))
        return refuse_server(self, program);
    if (!start_unwrap(self->reading, self->image, words, &inner, &self->is_served))
        return follow_file(self, words);
    bool ok = follow(self, &inner);
    strlist_free(&inner);
    return ok;
}

static bool follow(struct follower *self, const struct strlist *words)
{
    size_t at = image_command_start(&(struct shell_command){.words = *words});
    for (size_t i = 0; i < at && i < words->count; i++)
        if (shell_assigned_name(words->items[i]))
            image_set_variable(self->image, words->items[i], true);
    if (at >= words->count)
        return FAIL(self->error, "it starts nothing: it needs a CMD or an ENTRYPOINT");
    if (self->depth == DEPTH_LIMIT || !image_may_go_on(self->reading, NULL))
        return FAIL(self->error, "its start line leads through more than %d programs", DEPTH_LIMIT);
    self->reading->work += words->count;
    self->depth++;
    bool ok = follow_program(self, &(struct strlist){words->items + at, words->count - at});
    self->depth--;
    return ok;
}

/* It makes /srv the root, and starts /app/run in /app with only the variables that are marked. */
static void enter_jail(struct image_reading *reading, struct image *image)
{
    if (image_bytes_at(reading, image->files, "/jail/hook.sh"))
        image_remark(reading, "Gauntlet does not run /jail/hook.sh, so what that does is missing");
    json_t *outer = image->env;
    image->env = json_object();
    json_object_clear(image->variables);
    for (void *at = json_object_iter(outer); at; at = json_object_iter_next(outer, at)) {
        char *assignment = xasprintf("%s=%s", json_object_iter_key(at),
                                     json_string_value(json_object_iter_value(at)));
        if (text_starts_with(assignment, JAIL_VARIABLE))
            image_set_variable(image, assignment + strlen(JAIL_VARIABLE), true);
        free(assignment);
    }
    json_decref(outer);
    image_enter(image, "/srv");
    xreplace(&image->workdir, "/app");
    image->is_read_only = true;
}

static void prepare_jail(struct image_reading *reading, struct image *image, struct strlist *words)
{
    if (words->count > 0 && strcmp(words->items[0], "/jail/run") != 0)
        image_remark(reading, "Gauntlet starts /app/run as pwn.red/jail does, and not this line");
    reading->line = 0;
    enter_jail(reading, image);
    strlist_free(words);
    strlist_add(words, "/app/run");
}

bool start_line_follow(struct image_reading *reading, struct image *image, struct jail_start *start,
                       struct error *error)
{
    struct follower self = {.reading = reading, .image = image, .start = start, .error = error};
    struct strlist words = {0};
    strlist_add_from(&words, &image->entrypoint, 0);
    strlist_add_from(&words, &image->cmd, 0);
    json_object_clear(image->variables);
    json_object_update(image->variables, image->env);
    reading->line = image->start_line;
    if (image->is_jail)
        prepare_jail(reading, image, &words);
    bool ok = follow(&self, &words);
    reading->line = 0;
    strlist_free(&words);
    return ok;
}

void jail_start_free(struct jail_start *start)
{
    xreplace(&start->script, NULL);
    strlist_free(&start->command);
}
