#include "policy/handout/start_wrappers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/json.h"
#include "base/text.h"
#include "policy/handout/shell_words.h"

/* A wrapper may look through the files, which costs less than to copy them. */
#define WALKS_PER_COPY 4

struct wrapping {
    struct image_reading *reading;
    struct image *image;
    const struct strlist *words;
    size_t rest; /* the first word that is neither an option of the wrapper's nor an operand */
    struct strlist *inner;
};

/* The value of the last option that has one of these names; or NULL. */
static const char *option(const struct wrapping *self, const char *names)
{
    const char *value = NULL;
    for (size_t i = 1; i < self->words->count && strcmp(self->words->items[i], "--") != 0; i++) {
        const char *word = self->words->items[i];
        char *name = xmemdup(word, strcspn(word, "="));
        if (text_among(name, names) && strchr(word, '='))
            value = strchr(word, '=') + 1;
        else if (text_among(name, names) && i + 1 < self->words->count)
            value = self->words->items[i + 1];
        free(name);
    }
    return value;
}

static void start_rest(const struct wrapping *self)
{
    strlist_add_from(self->inner, self->words, self->rest);
}

static void start_shell(const struct wrapping *self, const char *text)
{
    if (!text)
        return;
    strlist_add_words(self->inner, "/bin/sh -c");
    strlist_add(self->inner, text);
}

static void change_folder(struct image *image, const char *folder)
{
    char *path = image_path(image->workdir, folder ? folder : ".");
    xreplace(&image->workdir, path);
    free(path);
}

static void unwrap_env(const struct wrapping *self)
{
    for (size_t i = 1; i < self->rest; i++) {
        const char *word = self->words->items[i];
        if (text_among(word, "-i - --ignore-environment"))
            json_object_clear(self->image->env);
        else if (text_among(self->words->items[i - 1], "-u --unset"))
            json_object_del(self->image->env, word);
        else if (text_among(self->words->items[i - 1], "-C --chdir"))
            change_folder(self->image, word);
    }
    start_rest(self);
}

static void unwrap_user(const struct wrapping *self)
{
    self->image->has_user = true;
    start_rest(self);
}

static void unwrap_su(const struct wrapping *self)
{
    self->image->has_user = true;
    if (strlist_has(self->words, "--") || !option(self, "-c --command"))
        start_rest(self);
    else
        start_shell(self, option(self, "-c --command"));
}

static void unwrap_uv(const struct wrapping *self)
{
    if (self->rest < self->words->count && text_ends_with(self->words->items[self->rest], ".py"))
        strlist_add(self->inner, "python3");
    start_rest(self);
}

static void unwrap_chroot(const struct wrapping *self)
{
    if (self->rest < self->words->count)
        image_enter(self->image, self->words->items[self->rest - 1]);
    self->image->has_user |= option(self, "--userspec") != NULL;
    start_rest(self);
}

/* Its address is such as EXEC:'python3 jail.py',pty,stderr. */
static void unwrap_socat(const struct wrapping *self)
{
    for (size_t i = 1; i < self->words->count && !self->inner->count; i++) {
        const char *word = self->words->items[i];
        self->image->has_user |= strstr(word, ",su=") || strstr(word, ",setuid=");
        if (strncasecmp(word, "exec:", strlen("exec:")) != 0 &&
            strncasecmp(word, "system:", strlen("system:")) != 0)
            continue;
        struct buf text = {0};
        char quote = '\0';
        for (const char *at = strchr(word, ':') + 1; *at && (quote || *at != ','); at++) {
            if (*at == quote || (!quote && strchr("'\"", *at)))
                quote = (char)(quote ? '\0' : *at);
            else
                buf_add(&text, at += at[0] == '\\' && at[1], 1);
        }
        start_shell(self, buf_text(&text));
        buf_free(&text);
    }
}

static void unwrap_ynetd(const struct wrapping *self)
{
    self->image->has_user |= option(self, "-u") != NULL;
    change_folder(self->image, option(self, "-d"));
    start_shell(self, self->words->count > 1 ? self->words->items[self->words->count - 1] : NULL);
}

static void unwrap_ncat(const struct wrapping *self)
{
    start_shell(self, option(self, "-e -c --exec --sh-exec"));
}

/* Adds the value of each "key = value" or "key: value" of a file of settings, without its quotes.
 */
static void find_settings(const char *text, const char *key, struct strlist *values)
{
    for (const char *at = text; at && (at = strstr(at, key));) {
        const char *line = at;
        while (line > text && at - line < 200 && !strchr("\n#", line[-1]))
            line--;
        bool counts =
            at == text || (!text_is_word_byte(at[-1]) && (line == text || line[-1] != '#'));
        at += strlen(key) + strspn(at + strlen(key), " \t");
        if (!counts || !*at || !strchr("=:", *at))
            continue;
        at += 1 + strspn(at + 1, " \t");
        do {
            at += strspn(at, "[, \t");
            bool is_quoted = *at == '"';
            size_t len = strcspn(at += is_quoted, is_quoted ? "\"\n" : "\n");
            strlist_take(values, xmemdup(at, len));
            at += len + (at[len] == '"');
        } while (*at == ',' && at[1 + strspn(at + 1, " \t")] == '"');
    }
}

static void set_variables(struct image *image, const struct strlist *assignments)
{
    for (size_t i = 0; i < assignments->count; i++)
        image_set_variable(image, assignments->items[i], true);
}

static void read_service(const struct wrapping *self, const char *text)
{
    struct strlist values = {0};
    struct strlist assignments = {0};
    find_settings(text, "server", &values);
    find_settings(text, "server_args", &values);
    for (size_t i = 0; i < values.count; i++)
        shell_split(values.items[i], NULL, self->inner);
    strlist_free(&values);
    find_settings(text, "env", &values);
    for (size_t i = 0; i < values.count; i++)
        shell_split(values.items[i], NULL, &assignments);
    set_variables(self->image, &assignments);
    strlist_free(&assignments);
    strlist_free(&values);
}

/* The first service that the handout has given it. */
static void unwrap_xinetd(const struct wrapping *self)
{
    const json_t *files = self->image->files;
    const char *given = option(self, "-f");
    struct strlist paths = image_files_match(files, "/etc/xinetd.d/*");
    strlist_take(&paths, image_path(self->image->workdir, given ? given : "/etc/xinetd.conf"));
    for (size_t i = 0; i < paths.count && !self->inner->count; i++) {
        char *text = image_text_at(self->reading, files, paths.items[i]);
        read_service(self, text);
        strlist_add_new(&self->reading->consulted, paths.items[i]);
        free(text);
    }
    self->image->has_user = true;
    change_folder(self->image, "/");
    strlist_free(&paths);
}

static void unwrap_service(const struct wrapping *self)
{
    if (strlist_has(self->words, "xinetd"))
        unwrap_xinetd(self);
}

/* The jail gets no variable that it is not given. */
static void give_nsjail_variables(const struct wrapping *self, const char *settings)
{
    struct strlist assignments = {0};
    find_settings(settings, "envar", &assignments);
    for (size_t i = 1; i + 1 < self->words->count; i++)
        if (text_among(self->words->items[i], "-E --env"))
            strlist_add(&assignments, self->words->items[i + 1]);
    if (!strlist_has(self->words, "-e") && !strlist_has(self->words, "--keep_env") &&
        !(settings && strstr(settings, "keep_env: true")))
        json_object_clear(self->image->env);
    set_variables(self->image, &assignments);
    strlist_free(&assignments);
}

static void unwrap_nsjail(const struct wrapping *self)
{
    struct image *image = self->image;
    const char *name = option(self, "-C --config");
    char *path = image_path(image->workdir, name ? name : "/");
    char *settings = image_text_at(self->reading, image->files, path);
    size_t dashes = 0;
    while (dashes < self->words->count && strcmp(self->words->items[dashes++], "--") != 0)
        continue;
    strlist_add_from(self->inner, self->words, dashes);
    if (!self->inner->count && settings) {
        find_settings(strstr(settings, "exec_bin"), "path", self->inner);
        find_settings(strstr(settings, "exec_bin"), "arg", self->inner);
    }
    struct strlist folders = {0};
    find_settings(settings, "cwd", &folders);
    const char *folder = option(self, "-D --cwd");
    const char *root = option(self, "-c --chroot");
    give_nsjail_variables(self, settings);
    image_enter(image, root ? root : image->inner_root ? image->inner_root : "/");
    change_folder(image, folder || !folders.count ? folder : folders.items[0]);
    image->is_read_only = true;
    image_remark(self->reading, "the jail runs without nsjail, whose mounts, limits and filter "
                                "are not applied");
    strlist_free(&folders);
    free(settings);
    free(path);
}

SHORT_ROWS_BEGIN
static const struct wrapper {
    const char *programs;
    void (*unwrap)(const struct wrapping *self);
    bool serves;
    size_t operands; /* how many words it takes for itself, after its options */
    const char *options_with_values;
} wrappers[] = {
    {"exec nohup setsid time unbuffer tini dumb-init prlimit kctf_pow", start_rest},
    {"timeout", start_rest, false, 1, "-s -k --signal --kill-after"},
    {"stdbuf", start_rest, false, 0, "-i -o -e"},
    {"nice", start_rest, false, 0, "-n"},
    {"env", unwrap_env, false, 0, "-u --unset -C --chdir"},
    {"sudo setpriv kctf_drop_privs", unwrap_user, false, 0, "-u -g --reuid --regid"},
    {"gosu su-exec", unwrap_user, false, 1},
    {"su runuser", unwrap_su, false, 0, "-u -g"},
    {"uv poetry pipenv", unwrap_uv, false, 1},
    {"chroot", unwrap_chroot, false, 1},
    {"socat", unwrap_socat, true},
    {"ynetd", unwrap_ynetd, true},
    {"ncat nc netcat", unwrap_ncat, true},
    {"tcpserver tcpsvd", start_rest, true, 2, "-c -u -g -x -b -l -t"},
    {"xinetd", unwrap_xinetd, true},
    {"service", unwrap_service, true},
    {"nsjail", unwrap_nsjail, true},
};
SHORT_ROWS_END

static size_t skip_own_words(const struct wrapper *wrapper, const struct strlist *words)
{
    const char *valued = wrapper->options_with_values ? wrapper->options_with_values : "";
    size_t at = 1;
    for (size_t operands = wrapper->operands; at < words->count; at++) {
        if (*words->items[at] == '-')
            at += text_among(words->items[at], valued) && at + 1 < words->count;
        else if (operands-- == 0)
            break;
    }
    return at;
}

bool start_unwrap(struct image_reading *reading, struct image *image, const struct strlist *words,
                  struct strlist *inner, bool *serves)
{
    const char *program = basename(words->items[0]);
    reading->work += json_object_size(image->files) / WALKS_PER_COPY;
    for (const struct wrapper *row = wrappers; row < wrappers + ARRAY_LEN(wrappers); row++) {
        if (!text_among(program, row->programs))
            continue;
        row->unwrap(&(struct wrapping){reading, image, words, skip_own_words(row, words), inner});
        *serves |= row->serves && inner->count > 0;
        return inner->count > 0;
    }
    return false;
}
