#include "guest/confine/kernel_layers.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "layers/cell/ceilings.h"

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

bool filter_load(const void *program, size_t size, struct error *error)
{
    struct sock_fprog filter = {(unsigned short)(size / sizeof(struct sock_filter)),
                                (struct sock_filter *)program};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter) == 0 ||
           FAIL_ERRNO(error, "cannot load a seccomp filter");
}

bool limits_apply(const struct limits *limits, struct error *error)
{
    for (enum resource i = 0; i < RESOURCE_COUNT; i++) {
        int which;
        uint64_t figure;
        if (!limit_in_kernel(limits, i, &which, &figure) || !limits->of[i].figure)
            continue;
        /* SIGXCPU, which names its cause, comes a second before the hard limit's SIGKILL. */
        struct rlimit wanted = {figure, figure + (i == RESOURCE_CPU)};
        struct rlimit host;
        if (getrlimit((__rlimit_resource_t)which, &host) == 0 && host.rlim_max < wanted.rlim_max)
            wanted = (struct rlimit){host.rlim_max, host.rlim_max};
        if (setrlimit((__rlimit_resource_t)which, &wanted) != 0)
            return FAIL_ERRNO(error, "cannot set %s", rule_ids[resource_rule(i)]);
    }
    return true;
}

bool ceilings_apply_to_server(struct error *error)
{
    /* Where core_pattern is a pipe, the kernel ignores a limit of 0 but honours one of 1. */
    if (setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1}) != 0)
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return limits_apply(&ceiling_maxima, error);
}
