#include "layers/landlock/ruleset.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

int landlock_kernel_abi(void)
{
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return abi > 0 ? (int)abi : 0;
}

static bool add_grant(int ruleset, const char *path, uint64_t rights, struct error *error)
{
    int fd = rights ? open(path, O_PATH | O_CLOEXEC) : -1;
    if (fd < 0)
        return true;
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISDIR(status.st_mode))
        rights &= RIGHTS_OF_A_FILE;
    struct landlock_path_beneath_attr rule = {.allowed_access = rights, .parent_fd = fd};
    bool ok = !rights ||
              syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 ||
              FAIL_ERRNO(error, "Landlock cannot grant %s", path);
    close(fd);
    return ok;
}

static bool restrict_self(const struct grants *grants, struct error *error)
{
    if (!(grants->files | grants->ports | grants->scopes))
        return true;
    /* An older kernel accepts the longer struct, as long as what it does not know is zero. */
    const uint64_t handled[] = {grants->files, grants->ports, grants->scopes};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, handled, sizeof handled, 0);
    if (ruleset < 0)
        return FAIL_ERRNO(error, "cannot create a Landlock ruleset");
    bool ok = true;
    for (size_t i = 0; ok && i < grants->count; i++)
        ok = add_grant(ruleset, grants->items[i].path, grants->items[i].rights & grants->files,
                       error);
    ok = ok && (syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 ||
                FAIL_ERRNO(error, "cannot apply a Landlock ruleset"));
    close(ruleset);
    return ok;
}

bool landlock_confine(const struct rules *rules, const struct places *places, int abi,
                      struct error *error)
{
    struct grants grants;
    grants_build(&grants, rules, places, abi);
    bool ok = restrict_self(&grants, error);
    grants_free(&grants);
    return ok;
}
