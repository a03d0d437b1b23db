#include "policy/python/python_layout.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "os/home_folders.h"

#define VENV_SETTINGS "pyvenv.cfg"
#define VENV_SHARES "include-system-site-packages"

struct layout {
    const struct python_facts *facts;
    struct python *python;
    char *real_program;
    bool of_system; /* it lies in the folders that every cell has */
    char *venv;     /* the folder of its virtual environment; or NULL */
    bool has_base_packages;
    char *base_program; /* in the cell */
};

/* Takes over both strings. */
static void add_part(struct layout *self, enum python_part_kind kind, char *inside, char *source)
{
    struct python *python = self->python;
    *ARRAY_PUSH(python->parts, python->part_count) = (struct python_part){kind, inside, source};
}

static bool is_in_every_cell(const char *real)
{
    static const char *const folders[] = {"/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share",
                                          "/bin",     "/lib",     "/lib64"};
    for (size_t i = 0; i < ARRAY_LEN(folders); i++)
        if (path_is_within(real, folders[i]))
            return true;
    return false;
}

static bool is_taken(const struct python *python, const char *inside)
{
    for (size_t i = 0; i < python->part_count; i++) {
        const struct python_part *part = &python->parts[i];
        if (strcmp(inside, part->inside) == 0 ||
            (part->kind != PART_LIBRARIES && path_is_within(inside, part->inside) &&
             strcmp(inside + strlen(part->inside), "/" PYTHON_PACKAGES) != 0))
            return true;
    }
    return false;
}

/* Passes over one that does not exist, or that the cell has by now. */
static void add_folder(struct layout *self, enum python_part_kind kind, const char *inside,
                       const char *outside)
{
    char *real = realpath(outside, NULL);
    struct stat status;
    if (real && stat(real, &status) == 0 && S_ISDIR(status.st_mode) && !is_in_every_cell(inside) &&
        !is_taken(self->python, inside))
        add_part(self, kind, xstrdup(inside), xstrdup(real));
    free(real);
}

/* `folder`, followed by `rest`, keeps its place under the prefix. */
static void add_under_prefix(struct layout *self, enum python_part_kind kind, const char *folder,
                             const char *rest)
{
    const char *prefix = self->facts->prefix;
    char *outside = xasprintf("%s%s", folder, rest);
    size_t len = strcmp(prefix, "/") == 0 ? 0 : strlen(prefix);
    if (path_is_within(outside, prefix) && outside[len]) {
        char *inside = xasprintf(PYTHON_CELL_PREFIX "%s", outside + len);
        add_folder(self, kind, inside, outside);
        free(inside);
    }
    free(outside);
}

static void add_installation(struct layout *self)
{
    /* PyPy keeps its own library beside the program. */
    static const char *const libraries[] = {"/lib", "/lib64", "/bin", "/lib/ossl-modules"};
    const struct python_facts *facts = self->facts;
    for (size_t i = 0; i < ARRAY_LEN(libraries); i++)
        add_under_prefix(self, PART_LIBRARIES, facts->prefix, libraries[i]);
    for (size_t i = 0; i < facts->path.count; i++)
        add_under_prefix(self, PART_STANDARD, facts->path.items[i], "");
    if (self->has_base_packages)
        add_under_prefix(self, PART_PACKAGES, facts->standard, "/" PYTHON_PACKAGES);
    for (size_t i = 0; !self->venv && i < facts->packages.count; i++)
        add_under_prefix(self, PART_PACKAGES, facts->packages.items[i], "");
}

/* The system's pip installs under /usr/local, which the cell has little of. */
static void add_system_packages(struct layout *self)
{
    const struct strlist *packages = &self->facts->packages;
    for (size_t i = 0; self->has_base_packages && i < packages->count; i++)
        if (path_is_within(packages->items[i], PYTHON_CELL_PREFIX))
            add_folder(self, PART_PACKAGES, packages->items[i], packages->items[i]);
}

static void add_names(struct layout *self, const char *prefix)
{
    const struct python_facts *facts = self->facts;
    char *names[] = {xasprintf("%s/bin/python", prefix),
                     xasprintf("%s/bin/python%d", prefix, facts->major),
                     xasprintf("%s/bin/python%d.%d", prefix, facts->major, facts->minor)};
    for (size_t i = 0; i < ARRAY_LEN(names); i++) {
        if (strcmp(names[i], self->base_program) != 0)
            add_part(self, PART_LINK, xstrdup(names[i]), xstrdup(self->base_program));
        free(names[i]);
    }
}

static void add_program(struct layout *self)
{
    const struct python_facts *facts = self->facts;
    if (self->of_system && is_in_every_cell(self->real_program)) {
        self->base_program = xstrdup(self->real_program);
    } else {
        bool is_cpython = strcmp(facts->implementation, "cpython") == 0;
        self->base_program =
            xasprintf(PYTHON_CELL_PREFIX "/bin/%s%d.%d",
                      is_cpython ? "python" : facts->implementation, facts->major, facts->minor);
        add_part(self, PART_PROGRAM, xstrdup(self->base_program), xstrdup(self->real_program));
    }
    add_names(self, PYTHON_CELL_PREFIX);
}

/* The environment is made anew around its packages: its own settings and links name the host's
 * paths, and its folder may be a whole project. */
static void add_venv(struct layout *self)
{
    const char *name = basename(self->facts->standard);
    char *inside = xasprintf(PYTHON_CELL_VENV "/lib/%s/" PYTHON_PACKAGES, name);
    char *outside = xasprintf("%s/lib/%s/" PYTHON_PACKAGES, self->venv, name);
    add_folder(self, PART_PACKAGES, inside, outside);
    add_part(self, PART_TEXT, xstrdup(PYTHON_CELL_VENV "/" VENV_SETTINGS),
             xasprintf("home = %s/bin\n" VENV_SHARES " = %s\nversion = %s\n", self->python->prefix,
                       self->has_base_packages ? "true" : "false", self->facts->version));
    add_names(self, PYTHON_CELL_VENV);
    free(outside);
    free(inside);
}

/* As the site module reads it: true unless the file says otherwise. */
static bool shares_base_packages(const char *settings)
{
    const char *value = strcasestr(settings, VENV_SHARES);
    if (!value)
        return true;
    value += strlen(VENV_SHARES);
    return strncasecmp(value + strspn(value, " \t="), "true", strlen("true")) == 0;
}

/* An environment's settings lie one folder above its program. */
static void find_venv(struct layout *self)
{
    const char *program = self->facts->executable;
    char *folder = xasprintf("%.*s..", (int)(basename(program) - program), program);
    char *path = xasprintf("%s/" VENV_SETTINGS, folder);
    struct buf settings = {0};
    if (file_check_regular(path, IGNORE_ERROR) &&
        file_read(path, FILE_INPUT_LIMIT, &settings, IGNORE_ERROR))
        self->venv = realpath(folder, NULL);
    self->has_base_packages = shares_base_packages(buf_text(&settings));
    buf_free(&settings);
    free(path);
    free(folder);
}

static void add_parts(struct layout *self)
{
    char *standard = realpath(self->facts->standard, NULL);
    self->of_system = standard && is_in_every_cell(standard);
    free(standard);
    self->python->prefix = xstrdup(!self->of_system                        ? PYTHON_CELL_PREFIX
                                   : is_in_every_cell(self->facts->prefix) ? self->facts->prefix
                                                                           : "/usr");
    find_venv(self);
    add_program(self);
    if (self->of_system)
        add_system_packages(self);
    else
        add_installation(self);
    if (self->venv)
        add_venv(self);
    /* A program that pyenv built names the folder of its libpython in full. This comes last: while
     * the root is built, a part that was made through the link would land on the host. */
    if (!self->of_system)
        add_part(self, PART_ALIAS, xstrdup(self->facts->prefix), xstrdup(PYTHON_CELL_PREFIX));
    self->python->program =
        xstrdup(self->venv ? PYTHON_CELL_VENV "/bin/python" : self->base_program);
}

static bool check_parts(const struct layout *self, struct error *error)
{
    const struct python *python = self->python;
    if (self->venv && python->major < 3)
        return FAIL(error,
                    "%s is a virtual environment of Python 2: name its base interpreter, "
                    "and add its packages with --site",
                    self->venv);
    for (size_t i = 0; i < python->part_count; i++) {
        const struct python_part *part = &python->parts[i];
        if ((part->kind == PART_STANDARD || part->kind == PART_PACKAGES) &&
            !home_folders_check_outside(part->source, error))
            return FAIL_PREFIX(error, "the packages of %s", python->host_program);
    }
    return true;
}

static uint64_t digest_of(const struct layout *self)
{
    const struct python *python = self->python;
    struct stat status;
    uint64_t digest = stat(self->real_program, &status) == 0 ? digest_file_state(0, &status) : 0;
    for (size_t i = 0; i < python->part_count; i++)
        digest = digest_text(digest_text(digest, python->parts[i].inside), python->parts[i].source);
    return digest;
}

struct python *python_lay_out(const struct python_facts *facts, struct error *error)
{
    struct layout self = {.facts = facts, .real_program = realpath(facts->executable, NULL)};
    if (!self.real_program) {
        error_set_errno(error, "cannot find the Python %s", facts->executable);
        return NULL;
    }
    struct python *python = self.python = xcalloc(1, sizeof *python);
    python->version = xstrdup(facts->version);
    python->implementation = xstrdup(facts->implementation);
    python->major = facts->major;
    python->minor = facts->minor;
    python->observable = !facts->unobservable;
    python->host_program = xstrdup(facts->executable);
    add_parts(&self);
    python->has_base_packages = self.has_base_packages;
    python->digest = digest_of(&self);
    bool ok = check_parts(&self, error);
    free(self.real_program);
    free(self.venv);
    free(self.base_program);
    if (!ok)
        python_free(python);
    return ok ? python : NULL;
}
