#include "os/home_folders.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

#define HOMES "/home"

static bool check_not_over(const char *packages, const char *home, struct error *error)
{
    char *real = home && *home == '/' ? realpath(home, NULL) : NULL;
    bool ok =
        !real || !path_is_within(real, packages) ||
        FAIL(error,
             "%s %s a home folder, and a snippet could read all that is in it: name the folder "
             "that holds the packages",
             packages, strcmp(real, packages) == 0 && strcmp(home, HOMES) != 0 ? "is" : "holds");
    free(real);
    return ok;
}

static const char *home_of(uid_t user)
{
    const struct passwd *account = getpwuid(user);
    return account ? account->pw_dir : NULL;
}

/* Another user's home is found through the folder's owner. */
bool home_folders_check_outside(const char *packages, struct error *error)
{
    struct stat status;
    return check_not_over(packages, getenv("HOME"), error) &&
           check_not_over(packages, home_of(geteuid()), error) &&
           (stat(packages, &status) != 0 ||
            check_not_over(packages, home_of(status.st_uid), error)) &&
           check_not_over(packages, HOMES, error);
}
