#include "os/install.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The first of the places, relative to the binary's folder, that holds `marker`. */
static char *find_place(const char *const *places, size_t count, const char *marker)
{
    char folder[PATH_MAX];
    ssize_t len = readlink("/proc/self/exe", folder, sizeof folder);
    char *slash = len > 0 ? memrchr(folder, '/', (size_t)len) : NULL;
    if (!slash)
        return NULL;
    *slash = '\0';
    for (size_t i = 0; i < count; i++) {
        char *place = xasprintf("%s/%s", folder, places[i]);
        char *probe = xasprintf("%s/%s", place, marker);
        char *found = access(probe, F_OK) == 0 ? realpath(place, NULL) : NULL;
        free(probe);
        free(place);
        if (found)
            return found;
    }
    return NULL;
}

static char *join_and_free(char *place, const char *relative)
{
    char *path = xasprintf("%s/%s", place, relative);
    free(place);
    return path;
}

char *install_data_path(const char *relative, struct error *error)
{
    static const char *const places[] = {"../share/gauntlet", "..", "../.."};
    const char *named = getenv("GAUNTLET_DATA");
    char *place =
        named && *named ? xstrdup(named) : find_place(places, ARRAY_LEN(places), "profiles/rules");
    if (place)
        return join_and_free(place, relative);
    error_set(error, "cannot find the shipped profiles: set GAUNTLET_DATA to the folder that "
                     "holds profiles/");
    return NULL;
}

char *install_guest_path(const char *name, struct error *error)
{
    static const char *const places[] = {".", "../libexec/gauntlet"};
    char *place = find_place(places, ARRAY_LEN(places), name);
    if (place)
        return join_and_free(place, name);
    error_set(error,
              "cannot find %s beside this program or in "
              "../libexec/gauntlet: run make, or install again",
              name);
    return NULL;
}
