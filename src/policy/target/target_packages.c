#include "policy/target/target_packages.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config.h"

#define DEBIAN_PACKAGES "/usr/lib/python3/dist-packages"
#define NAME_LIMIT 100

bool target_package_is_valid(const char *package)
{
    const char *rest = package + strspn(package, PACKAGE_NAME_BYTES);
    if (text_starts_with(rest, "==") && rest[2])
        rest += 2 + strspn(rest + 2, PACKAGE_NAME_BYTES);
    return isalnum((unsigned char)*package) && !*rest && rest - package <= NAME_LIMIT;
}

bool target_package_add(struct target *target, const char *package, struct error *error)
{
    if (!target_package_is_valid(package))
        return FAIL(error, "\"%s\" is no package's name, such as numpy or numpy==1.26.4", package);
    strlist_add_new(&target->packages, package);
    return target->packages.count <= TARGET_PACKAGE_LIMIT ||
           FAIL(error, "more packages than the limit of %d", TARGET_PACKAGE_LIMIT);
}

static char folded(char byte)
{
    return (char)(byte == '-' || byte == '.' ? '_' : tolower((unsigned char)byte));
}

/* Whether the entry of a folder is the package's record, such as "NumPy-1.26.dist-info", or a
 * module of its name. */
static bool entry_is(const char *entry, const char *package)
{
    for (; *package && *package != '='; entry++, package++)
        if (folded(*entry) != folded(*package))
            return false;
    return !*entry || *entry == '.' || (*entry == '-' && isdigit((unsigned char)entry[1]));
}

static void strike_found(struct strlist *wanted, const char *folder)
{
    DIR *listing = wanted->count ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        for (size_t i = wanted->count; i-- > 0;)
            if (entry_is(entry->d_name, wanted->items[i]))
                strlist_remove(wanted, wanted->items[i]);
    if (listing)
        closedir(listing);
}

/* Those of the system's own folders are in every cell, and so are not among a Python's parts. */
static struct strlist package_folders(const struct python *python)
{
    struct strlist folders = {0};
    for (size_t i = 0; python && i < python->part_count; i++)
        if (python->parts[i].kind == PART_PACKAGES)
            strlist_add(&folders, python->parts[i].source);
#define ADD(folder) strlist_add(&folders, folder);
    if (!python) {
        PYTHON_SITE_FOLDERS(ADD)
    }
    const char *prefix = python ? python->prefix : PYTHON_PREFIX;
    if (python && (strcmp(prefix, "/usr") != 0 || !python->has_base_packages))
        return folders;
    char *version =
        python ? xasprintf("%d.%d", python->major, python->minor) : xstrdup(PYTHON_VERSION);
    strlist_take(&folders, xasprintf("%s/lib/python%s/" PYTHON_PACKAGES, prefix, version));
    strlist_take(&folders, xasprintf("%s/lib64/python%s/" PYTHON_PACKAGES, prefix, version));
    if (strcmp(prefix, "/usr") == 0)
        strlist_add(&folders, DEBIAN_PACKAGES);
    free(version);
    return folders;
}

char *target_packages_missing(const struct target *target, const struct strlist *sites)
{
    struct strlist missing = {0};
    struct strlist folders = package_folders(target->python);
    strlist_add_from(&missing, &target->packages, 0);
    strlist_add_from(&folders, sites, 0);
    for (size_t i = 0; i < folders.count; i++)
        strike_found(&missing, folders.items[i]);
    char *list = strlist_join(&missing, " ");
    char *sentence =
        missing.count ? xasprintf("the target needs packages that its Python lacks: run \"pip "
                                  "install %.400s\" in a virtual environment, and give that one's "
                                  "python to --python",
                                  list)
                      : NULL;
    free(list);
    strlist_free(&missing);
    strlist_free(&folders);
    return sentence;
}
