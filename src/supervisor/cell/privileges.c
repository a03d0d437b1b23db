#include "supervisor/cell/privileges.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"
#include "os/capabilities.h"
#include "os/remote.h"
#include "supervisor/cell/cell.h"

#define NOBODY 65534

static bool write_proc(pid_t pid, const char *name, const char *text)
{
    struct proc_path path = proc_file(pid, name);
    int fd = open(path.text, O_WRONLY | O_CLOEXEC);
    bool ok = fd >= 0 && fd_write_all(fd, text, strlen(text));
    fd_close(&fd);
    return ok;
}

static bool write_map(pid_t pid, const char *name, unsigned outside)
{
    char line[32];
    snprintf(line, sizeof line, "%d %u 1", CELL_USER, outside);
    return write_proc(pid, name, line);
}

bool privileges_map_user(pid_t pid, uid_t *uid, gid_t *gid, struct error *error)
{
    if (*uid == 0 && write_map(pid, "uid_map", NOBODY))
        *uid = NOBODY;
    else if (!write_map(pid, "uid_map", *uid))
        return FAIL_ERRNO(error, "cannot map a user into a new user namespace");
    if (*uid == NOBODY && write_map(pid, "gid_map", NOBODY))
        *gid = NOBODY;
    else if (!write_proc(pid, "setgroups", "deny") || !write_map(pid, "gid_map", *gid))
        return FAIL_ERRNO(error, "cannot map a group into a new user namespace");
    return true;
}

static bool become_user(unsigned id)
{
    return setresuid(id, id, id) == 0;
}

static bool become(unsigned id)
{
    /* Only root's groups can be dropped. */
    setgroups(0, NULL);
    return setresgid(id, id, id) == 0 && become_user(id);
}

bool privileges_become_user(struct error *error)
{
    return become(CELL_USER) || FAIL_ERRNO(error, "cannot become the cell's user");
}

void privileges_leave_root(void)
{
    /* Without CAP_SETGID the groups stay, but the user can still change. */
    if (geteuid() == 0 && !become(NOBODY))
        become_user(NOBODY);
}

bool privileges_for_server(bool full, struct error *error)
{
    static const unsigned long needed[] = {CAP_SYS_ADMIN, CAP_NET_ADMIN};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return FAIL_ERRNO(error, "cannot set no_new_privs");
    if (!full)
        return capabilities_keep(0, 0, error);
    uint32_t kept = 1U << needed[0] | 1U << needed[1];
    if (!capabilities_keep(kept | 1U << CAP_SETPCAP, kept, error))
        return false;
    for (size_t i = 0; i < ARRAY_LEN(needed); i++)
        if (prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, needed[i], 0, 0) != 0)
            return FAIL_ERRNO(error, "cannot pass a capability to the fork server");
    for (unsigned long capability = 0; prctl(PR_CAPBSET_DROP, capability, 0, 0, 0) == 0;)
        capability++;
    return true;
}
