#include "policy/python/python_places.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "config.h"

/* Each glob follows the value of a variable, and matches prefixes. */
static const struct {
    const char *variable; /* NULL: the glob is a whole path */
    const char *glob;
} managers[] = {
    {"PYENV_ROOT", "/versions/*"},
    {"HOME", "/.pyenv/versions/*"},
    {"UV_PYTHON_INSTALL_DIR", "/*"},
    {"XDG_DATA_HOME", "/uv/python/*"},
    {"HOME", "/.local/share/uv/python/*"},
    {"CONDA_PREFIX", ""},
    {"CONDA_ENVS_PATH", "/*"},
    {"MAMBA_ROOT_PREFIX", "{,/envs/*}"},
    {"HOME", "/{miniconda3,anaconda3,miniforge3,mambaforge,micromamba}{,/envs/*}"},
    {"HOME", "/{.conda,.local/share/mamba}/envs/*"},
    {NULL, "/opt/conda{,/envs/*}"},
};

struct search {
    const char *name;
    struct strlist programs;
    struct strlist real; /* of each of those */
};

static void add_program(struct search *search, const char *path)
{
    char *real = realpath(path, NULL);
    if (real && !strlist_has(&search->real, real) && file_check_regular(real, IGNORE_ERROR) &&
        access(real, X_OK) == 0) {
        strlist_add(&search->programs, path);
        strlist_add(&search->real, real);
    }
    free(real);
}

static int newest_first(const void *left, const void *right)
{
    return strverscmp(*(char *const *)right, *(char *const *)left);
}

/* `start` is taken literally. A relative one is passed over: a target's file may ask for a version,
 * and must not get a program from the working folder run on the host by that. */
static void look_in(struct search *search, const char *start, const char *globs)
{
    struct buf pattern = {0};
    for (const char *at = start; *at; at++)
        buf_printf(&pattern, "%s%c", strchr("*?[]{},\\", *at) ? "\\" : "", *at);
    buf_printf(&pattern, "%s/%s", globs, search->name);
    glob_t found = {0};
    if (pattern.data[0] == '/' && glob(pattern.data, GLOB_BRACE, NULL, &found) == 0) {
        qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, newest_first);
        for (size_t i = 0; i < found.gl_pathc; i++)
            add_program(search, found.gl_pathv[i]);
    }
    globfree(&found);
    buf_free(&pattern);
}

static void look_in_each(struct search *search, const char *list, const char *separators,
                         const char *globs, bool with_shims)
{
    char *copy = xstrdup_or_null(list);
    for (char *rest = copy, *start; (start = strsep(&rest, separators));)
        if (*start && (with_shims || strcmp(basename(start), "shims") != 0))
            look_in(search, start, globs);
    free(copy);
}

/* conda and mamba list here the environments that they make in other places. */
static void look_in_registered(struct search *search, const char *home)
{
    char *path = xasprintf("%s/.conda/environments.txt", home);
    struct buf list = {0};
    if (file_check_regular(path, IGNORE_ERROR) &&
        file_read(path, FILE_INPUT_LIMIT, &list, IGNORE_ERROR))
        look_in_each(search, buf_text(&list), "\n", "/bin", true);
    buf_free(&list);
    free(path);
}

struct strlist python_places_find(const char *name, bool with_shims)
{
    struct search search = {.name = name};
    look_in_each(&search, getenv("PATH"), ":", "", with_shims);
    for (size_t i = 0; i < ARRAY_LEN(managers); i++) {
        char *globs = xasprintf("%s/bin", managers[i].glob);
        if (managers[i].variable)
            look_in_each(&search, getenv(managers[i].variable), ":", globs, true);
        else
            look_in(&search, "", globs);
        free(globs);
    }
    const char *home = getenv("HOME");
    if (home && *home == '/')
        look_in_registered(&search, home);
    look_in(&search, PYTHON_PREFIX, "/bin");
    strlist_free(&search.real);
    return search.programs;
}
