#include "policy/handout/lone_script.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

#define LISTED 12
/* Each is sought in all the others. */
#define COMPARED_LIMIT 64

struct candidates {
    const struct target_file **items;
    size_t count;
};

bool file_is_python(const struct target_file *file)
{
    const char *bytes = buf_text(&file->bytes);
    return S_ISREG(file->mode) &&
           (text_ends_with(file->name, ".py") ||
            (text_starts_with(bytes, "#!") &&
             memmem(bytes, strcspn(bytes, "\n"), "python", strlen("python"))));
}

static size_t depth_of(const struct target_file *file)
{
    return bytes_count(file->name, strlen(file->name), 0xff, '/');
}

static bool is_no_solution(const struct target_file *file, const struct candidates *all)
{
    static const char *const starts[] = {"sol",  "exp",    "poc",   "payload",
                                         "test", "setup.", "__init"};
    (void)all;
    for (size_t i = 0; i < ARRAY_LEN(starts); i++)
        if (strncasecmp(basename(file->name), starts[i], strlen(starts[i])) == 0 &&
            !text_starts_with(basename(file->name), "expr"))
            return false;
    const char *source = buf_text(&file->bytes);
    return !text_starts_with(file->name, "solve/") && !text_starts_with(file->name, "solution/") &&
           !strstr(source, "from pwn import") && !strstr(source, "import pwn");
}

static bool is_at_the_top(const struct target_file *file, const struct candidates *all)
{
    return depth_of(file) == depth_of(all->items[0]);
}

static bool imports(const char *source, const char *module)
{
    for (const char *at = source; (at = strstr(at, module)); at++) {
        const char *line = at;
        while (line > source && at - line < 200 && line[-1] != '\n')
            line--;
        line += strspn(line, " \t");
        if (at > line && strchr(" ,", at[-1]) && !text_is_word_byte(at[strlen(module)]) &&
            (text_starts_with(line, "import ") ||
             (text_starts_with(line, "from ") && at == line + strlen("from "))))
            return true;
    }
    return false;
}

static bool is_not_imported(const struct target_file *file, const struct candidates *all)
{
    char *module = xmemdup(basename(file->name), strcspn(basename(file->name), "."));
    bool imported = false;
    for (size_t i = 0; *module && all->count <= COMPARED_LIMIT && i < all->count; i++)
        imported |= all->items[i] != file && imports(buf_text(&all->items[i]->bytes), module);
    free(module);
    return !imported;
}

static bool reads_input(const struct target_file *file, const struct candidates *all)
{
    const char *source = buf_text(&file->bytes);
    (void)all;
    return strstr(source, "input(") || strstr(source, "stdin") || strstr(source, "open(0");
}

/* Unless that would leave none. */
static void keep(struct candidates *all,
                 bool (*passes)(const struct target_file *, const struct candidates *))
{
    struct candidates kept = {0};
    for (size_t i = 0; i < all->count; i++)
        if (passes(all->items[i], all))
            *ARRAY_PUSH(kept.items, kept.count) = all->items[i];
    if (kept.count > 0) {
        free(all->items);
        *all = kept;
    }
}

static int by_depth(const void *left, const void *right)
{
    const struct target_file *a = *(const struct target_file *const *)left;
    const struct target_file *b = *(const struct target_file *const *)right;
    return depth_of(a) != depth_of(b) ? (depth_of(a) > depth_of(b) ? 1 : -1)
                                      : strcmp(a->name, b->name);
}

static void fail_among(const struct candidates *all, struct error *error)
{
    struct buf list = {0};
    for (size_t i = 0; i < all->count && i < LISTED; i++)
        buf_printf(&list, "%s%.50s", i ? ", " : "", all->items[i]->name);
    error_set(error,
              "it has no Dockerfile, and several scripts could be the jail: %s%s. Name one as "
              "\"script\" in a target file, with \"files: [.]\" and the handout as \"from\"",
              list.data, all->count > LISTED ? " and more" : "");
    buf_free(&list);
}

const char *lone_script_find(const struct target_files *handout, struct error *error)
{
    struct candidates all = {0};
    for (size_t i = 0; i < handout->count; i++)
        if (file_is_python(&handout->items[i]))
            *ARRAY_PUSH(all.items, all.count) = &handout->items[i];
    if (all.count == 0) {
        error_set(error, "it has neither a Dockerfile nor a Python script");
        return NULL;
    }
    qsort(all.items, all.count, sizeof *all.items, by_depth);
    keep(&all, is_no_solution);
    keep(&all, is_at_the_top);
    keep(&all, is_not_imported);
    keep(&all, reads_input);
    const char *name = all.count == 1 ? all.items[0]->name : NULL;
    if (!name) {
        fail_among(&all, error);
    } else if (!is_no_solution(all.items[0], &all) && !reads_input(all.items[0], &all)) {
        error_set(error, "it has neither a Dockerfile nor a Python jail: %s looks like a solution",
                  name);
        name = NULL;
    }
    free(all.items);
    return name;
}
