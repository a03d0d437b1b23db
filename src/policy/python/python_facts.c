#include "policy/python/python_facts.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "os/elf_loader.h"
#include "os/short_run.h"

#define ANSWER_MS 5000
#define ANSWER_BYTES (64 * KIB)
#define OLDEST_OBSERVED 10
#define NEWEST_OBSERVED 15

/* One line, in what Python 2.7 and every Python 3 have in common. Each field comes after a NUL, so
 * whatever a shim prints first does no harm. */
#define QUESTION                                                                                   \
    "import sys as s; del s.path[0]; import os, sysconfig as c; s.stdout.write('\\0'.join(['', "   \
    "s.implementation.name if s.version_info[0] > 2 else s.subversion[0].lower(), "                \
    "'%d.%d.%d' % s.version_info[:3], getattr(s, 'abiflags', ''), str(s.maxsize.bit_length()), "   \
    "s.executable, getattr(s, 'base_prefix', s.prefix), os.path.dirname(os.__file__), "            \
    "c.get_path('purelib'), c.get_path('platlib')] + s.path))"

enum answer_field {
    ANSWER_IMPLEMENTATION,
    ANSWER_VERSION,
    ANSWER_ABI_FLAGS,
    ANSWER_SIZE_BITS,
    ANSWER_EXECUTABLE,
    ANSWER_PREFIX,
    ANSWER_STANDARD,
    ANSWER_PURE_PACKAGES,
    ANSWER_COMPILED_PACKAGES,
    ANSWER_PATH,
};

static bool has_our_loader(const char *program)
{
    char ours[PATH_MAX];
    char theirs[PATH_MAX];
    return elf_loader(program, theirs, sizeof theirs) &&
           (!elf_loader("/proc/self/exe", ours, sizeof ours) ||
            strcmp(basename(ours), basename(theirs)) == 0);
}

static const char *why_unobservable(const struct python_facts *facts, char *const *fields)
{
    if (strcmp(facts->implementation, "cpython") != 0)
        return "it is not CPython";
    if (facts->major != 3 || facts->minor < OLDEST_OBSERVED || facts->minor > NEWEST_OBSERVED)
        return "it is not one of 3.10 to 3.15";
    if (strchr(fields[ANSWER_ABI_FLAGS], 't'))
        return "it is a free-threaded build";
    if (strchr(fields[ANSWER_ABI_FLAGS], 'd'))
        return "it is a debug build";
    if (strcmp(fields[ANSWER_SIZE_BITS], "63") != 0)
        return "it is not a 64-bit program";
    return has_our_loader(facts->executable) ? NULL : "it is not linked dynamically with glibc";
}

static void take_fields(struct python_facts *facts, const struct strlist *answer)
{
    char *const *fields = answer->items;
    char *rest;
    facts->implementation = xstrdup(fields[ANSWER_IMPLEMENTATION]);
    facts->version = xstrdup(fields[ANSWER_VERSION]);
    facts->major = (int)strtol(facts->version, &rest, 10);
    facts->minor = *rest ? (int)strtol(rest + 1, NULL, 10) : 0;
    facts->executable = xstrdup(fields[ANSWER_EXECUTABLE]);
    facts->prefix = xstrdup(fields[ANSWER_PREFIX]);
    facts->standard = xstrdup(fields[ANSWER_STANDARD]);
    strlist_add(&facts->packages, fields[ANSWER_PURE_PACKAGES]);
    strlist_add_new(&facts->packages, fields[ANSWER_COMPILED_PACKAGES]);
    for (size_t i = ANSWER_PATH; i < answer->count; i++)
        strlist_add(&facts->path, fields[i]);
    facts->unobservable = why_unobservable(facts, fields);
}

/* Older versions leave ".." in a path, where it hides what lies under what. The program's own name
 * is not followed, since that would lead out of a virtual environment. */
static void resolve_parents(char **path, bool is_program)
{
    if (!strstr(*path, "/.."))
        return;
    const char *name = is_program ? strrchr(*path, '/') : "";
    char *folder = xmemdup(*path, strlen(*path) - strlen(name));
    char *real = realpath(folder, NULL);
    char *resolved = real ? xasprintf("%s%s", real, name) : xstrdup("");
    free(*path);
    *path = resolved;
    free(real);
    free(folder);
}

static bool is_made_of(const char *text, const char *bytes)
{
    return *text && !text[strspn(text, bytes)];
}

static bool read_answer(struct python_facts *facts, const struct buf *output)
{
    struct strlist answer = {0};
    const char *text = buf_text(output);
    for (size_t at = strlen(text); at < output->len; at += 1 + strlen(text + at + 1))
        strlist_add(&answer, text + at + 1);
    bool ok = answer.count > ANSWER_PATH &&
              is_made_of(answer.items[ANSWER_IMPLEMENTATION], "abcdefghijklmnopqrstuvwxyz") &&
              is_made_of(answer.items[ANSWER_VERSION], "0123456789.");
    for (size_t i = ANSWER_EXECUTABLE; ok && i < answer.count; i++)
        resolve_parents(&answer.items[i], i == ANSWER_EXECUTABLE);
    for (size_t i = ANSWER_EXECUTABLE; ok && i <= ANSWER_STANDARD; i++)
        ok = answer.items[i][0] == '/';
    if (ok)
        take_fields(facts, &answer);
    strlist_free(&answer);
    return ok;
}

/* The question is asked in /, where no module can stand in for one that it imports. A shim still
 * needs the user's variables, and pyenv's chooses a version by the working folder. */
static struct strlist environment_for_shims(const char *working_folder)
{
    struct strlist environment = {0};
    for (char **variable = environ; *variable; variable++)
        if (!text_starts_with(*variable, "PYTHON") && !text_starts_with(*variable, "_PYTHON"))
            strlist_add(&environment, *variable);
    if (working_folder && !getenv("PYENV_DIR"))
        strlist_take(&environment, xasprintf("PYENV_DIR=%s", working_folder));
    strlist_take(&environment, NULL);
    return environment;
}

static bool ask(struct python_facts *facts, const char *program, struct error *error)
{
    char *folder = getcwd(NULL, 0);
    struct strlist arguments = {0};
    strlist_take(&arguments, *program == '/' ? xstrdup(program)
                                             : xasprintf("%s/%s", folder ? folder : "", program));
    strlist_add_words(&arguments, "-E -s -S -B -c");
    strlist_add(&arguments, QUESTION);
    strlist_take(&arguments, NULL);
    struct strlist environment = environment_for_shims(folder);
    struct short_run run = {.arguments = arguments.items,
                            .environment = environment.items,
                            .limit_ms = ANSWER_MS,
                            .limit_bytes = ANSWER_BYTES};
    bool ended = short_run(&run, error);
    bool ok = ended && (read_answer(facts, &run.output) ||
                        FAIL(error, "it did not say its version when it was asked"));
    if (!ok)
        error_prefix(error, "%s is not a working Python", program);
    if (!ok && ended)
        error_quote(error, buf_text(&run.complaints));
    buf_free(&run.output);
    buf_free(&run.complaints);
    strlist_free(&environment);
    strlist_free(&arguments);
    free(folder);
    return ok;
}

bool python_facts_ask(struct python_facts *facts, const char *program, struct error *error)
{
    *facts = (struct python_facts){0};
    struct stat status;
    if (stat(program, &status) != 0)
        return FAIL_ERRNO(error, "cannot find the Python %s", program);
    if (S_ISDIR(status.st_mode))
        return FAIL(error, "%s is a folder, not a Python: name the program, such as %s%sbin/python",
                    program, program, text_ends_with(program, "/") ? "" : "/");
    if (!S_ISREG(status.st_mode) || access(program, X_OK) != 0)
        return FAIL(error, "%s is not a Python: it is not a program that you may run", program);
    return ask(facts, program, error);
}

void python_facts_free(struct python_facts *facts)
{
    free(facts->implementation);
    free(facts->version);
    free(facts->executable);
    free(facts->prefix);
    free(facts->standard);
    strlist_free(&facts->path);
    strlist_free(&facts->packages);
    *facts = (struct python_facts){0};
}
