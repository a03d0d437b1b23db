#include "policy/handout/image_packages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "policy/handout/shell_words.h"
#include "policy/python/python_choice.h"
#include "policy/target/target_packages.h"

#define INCLUSION_LIMIT 4
#define PIP_OPTIONS_WITH_VALUES                                                                    \
    "-c --constraint -i --index-url --extra-index-url -f --find-links -t --target --prefix "       \
    "--root --trusted-host --no-binary --only-binary --python --timeout --retries --cache-dir "    \
    "--platform --progress-bar --root-user-action"
/* What only builds the image, or serves the jail. */
#define SCAFFOLDING                                                                                \
    "pip setuptools wheel venv virtualenv dev minimal full is-python3 distutils uv socat xinetd "  \
    "ncat nmap netcat netcat-openbsd netcat-traditional ucspi-tcp tini dumb-init gosu su-exec "    \
    "ca-certificates build-essential software-properties-common apt-utils musl-dev"

bool program_is_python(const char *program)
{
    const char *name = basename(program);
    return *name == 'p' && python_is_version(name);
}

void image_note_python(struct image *image, const char *program)
{
    const char *name = basename(program);
    const char *version = text_starts_with(name, "python") ? name + strlen("python") : name;
    if (strcmp(version, "2") == 0)
        version = "2.7";
    bool tells = *version == 'p' || strchr(version, '.');
    if (tells && !(image->python && text_is_dotted_within(image->python, version)) &&
        !(*version == 'p' && image->python && *image->python == 'p'))
        xreplace(&image->python, version);
}

static void add_package(struct image_reading *reading, const char *requirement)
{
    size_t len = strspn(requirement, PACKAGE_NAME_BYTES);
    char *name = xmemdup(requirement, len);
    const char *pin = strstr(requirement, "==");
    size_t pin_len = pin ? 2 + strspn(pin + 2, PACKAGE_NAME_BYTES) : 0;
    char *package = xasprintf("%s%.*s", name, (int)pin_len, pin ? pin : "");
    if (strchr(requirement, '/') || text_ends_with(name, ".whl") ||
        !target_package_is_valid(package) || reading->packages.count == TARGET_PACKAGE_LIMIT)
        image_remark(reading, "Gauntlet cannot tell whether %s is installed", requirement);
    else if (!text_among(name, SCAFFOLDING))
        strlist_add_new(&reading->packages, package);
    free(package);
    free(name);
}

static void read_requirements(struct image_reading *reading, const struct image *image,
                              const char *folder, const char *name, int depth)
{
    char *path = image_path(folder, name);
    char *text = depth < INCLUSION_LIMIT && image_may_go_on(reading, NULL)
                     ? image_text_at(reading, image->files, path)
                     : NULL;
    if (text)
        strlist_add_new(&reading->consulted, path);
    else
        image_remark(reading, "the packages of %s are unknown, since it cannot be read", name);
    *strrchr(path, '/') = '\0';
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        line[strcspn(line, "#;")] = '\0';
        struct strlist words = {0};
        shell_split(line, NULL, &words);
        if (words.count > 0 && !image_may_go_on(reading, NULL))
            rest = NULL;
        else if (words.count > 1 && text_among(words.items[0], "-r --requirement"))
            read_requirements(reading, image, path, words.items[1], depth + 1);
        else if (words.count > 1 && text_among(words.items[0], "-e --editable"))
            add_package(reading, words.items[1]);
        else if (words.count > 0 && *words.items[0] != '-')
            add_package(reading, words.items[0]);
        strlist_free(&words);
    }
    free(text);
    free(path);
}

static void read_pip(struct image_reading *reading, const struct image *image,
                     const struct strlist *words, size_t at)
{
    while (at < words->count && strcmp(words->items[at], "install") != 0)
        at++;
    while (++at < words->count) {
        const char *word = words->items[at];
        bool names_a_file = strcmp(word, "--requirement") == 0 ||
                            (word[0] == '-' && word[1] != '-' && text_ends_with(word, "r"));
        if (names_a_file && at + 1 < words->count)
            read_requirements(reading, image, image->workdir, words->items[++at], 0);
        else if (text_starts_with(word, "--requirement="))
            read_requirements(reading, image, image->workdir, strchr(word, '=') + 1, 0);
        else if (text_among(word, PIP_OPTIONS_WITH_VALUES))
            at++;
        else if (*word != '-')
            add_package(reading, word);
    }
}

/* The cell has the programs and libraries of this host. */
static bool host_has(const char *package)
{
    char *program = xasprintf("/usr/bin/%s", package);
    char *manual = xasprintf("/usr/share/doc/%s", package);
    bool has = !strchr(package, '/') && (access(program, F_OK) == 0 || access(manual, F_OK) == 0);
    free(program);
    free(manual);
    return has;
}

static void add_system_package(struct image_reading *reading, struct image *image, const char *word,
                               struct strlist *missing)
{
    char *name = xmemdup(word, strcspn(word, "="));
    char *family = xmemdup(name, strcspn(name, "-"));
    const char *member = name[strlen(family)] ? name + strlen(family) + 1 : NULL;
    if (program_is_python(family))
        image_note_python(image, family);
    if (member && (program_is_python(family) || strcmp(family, "py3") == 0))
        add_package(reading, member);
    else if (!program_is_python(name) && !text_among(name, SCAFFOLDING) &&
             !text_ends_with(name, "-dev") && !host_has(name))
        strlist_add(missing, name);
    free(family);
    free(name);
}

static void read_system(struct image_reading *reading, struct image *image,
                        const struct strlist *words, size_t at)
{
    struct strlist missing = {0};
    while (at < words->count && !text_among(words->items[at], "install add"))
        at++;
    while (++at < words->count && image_may_go_on(reading, NULL)) {
        if (text_among(words->items[at], "-o -t --virtual --repository"))
            at++;
        else if (*words->items[at] != '-')
            add_system_package(reading, image, words->items[at], &missing);
    }
    char *list = strlist_join(&missing, ", ");
    if (missing.count)
        image_remark(reading, "the image has packages that this host lacks: %s", list);
    free(list);
    strlist_free(&missing);
}

bool image_packages_read(struct image_reading *reading, struct image *image,
                         const struct strlist *words, size_t first)
{
    const char *program = basename(words->items[first]);
    const char *second = first + 1 < words->count ? words->items[first + 1] : "";
    const char *module =
        strcmp(second, "-m") == 0 && first + 2 < words->count ? words->items[first + 2] : "";
    if (text_among(program, "apt apt-get apk yum dnf microdnf"))
        read_system(reading, image, words, first);
    else if ((text_starts_with(program, "pip") &&
              !program[3 + strspn(program + 3, "0123456789.")]) ||
             (strcmp(program, "uv") == 0 && strcmp(second, "pip") == 0) ||
             (program_is_python(program) && strcmp(module, "pip") == 0))
        read_pip(reading, image, words, first);
    else
        return program_is_python(program) && text_among(module, "venv ensurepip compileall");
    return true;
}
