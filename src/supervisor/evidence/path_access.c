#include "supervisor/evidence/path_access.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "os/remote.h"

static bool follows_last_link(const struct call *call)
{
    switch (call_info(call->number)->role) {
    case ROLE_OPEN:
        return !(call_open_flags(call) & O_NOFOLLOW);
    case ROLE_LOOKUP:
    case ROLE_TRUNCATE:
    case ROLE_METADATA:
    case ROLE_EXEC:
        return true;
    default:
        return false;
    }
}

static bool resolve_argument(pid_t tid, const struct call *call, int nth,
                             const struct viewer *viewer, struct resolved *resolved)
{
    int at = call_argument(call, 'p', nth);
    char path[PATH_MAX] = "";
    char start[PATH_MAX] = "/";
    /* No path, or an empty one, means the descriptor's own file. */
    if (at < 0 || (call->args[at] && !remote_string(tid, call->args[at], path)))
        return false;
    int folder_at = call_argument(call, 'D', nth);
    int folder = folder_at < 0 ? AT_FDCWD : (int)call->args[folder_at];
    if ((path[0] != '/' && !remote_path(tid, folder, start)) ||
        !resolve_path(viewer, start, path, follows_last_link(call), resolved))
        return false;
    /* That file need not have a name. */
    if (!path[0] && folder != AT_FDCWD)
        resolved->exists = remote_stat(tid, folder, &resolved->status);
    return true;
}

static uint64_t right_to_make(mode_t mode)
{
    static const struct {
        mode_t type;
        uint64_t right;
    } kinds[] = {{S_IFDIR, RIGHT_MAKE_DIR},  {S_IFLNK, RIGHT_MAKE_SYM},
                 {S_IFIFO, RIGHT_MAKE_FIFO}, {S_IFSOCK, RIGHT_MAKE_SOCK},
                 {S_IFCHR, RIGHT_MAKE_CHAR}, {S_IFBLK, RIGHT_MAKE_BLOCK}};
    for (size_t i = 0; i < ARRAY_LEN(kinds); i++)
        if ((mode & S_IFMT) == kinds[i].type)
            return kinds[i].right;
    return RIGHT_MAKE_REG;
}

static uint64_t right_to_remove(const struct resolved *resolved)
{
    if (!resolved->exists)
        return 0;
    return S_ISDIR(resolved->status.st_mode) ? RIGHT_REMOVE_DIR : RIGHT_REMOVE_FILE;
}

static void need_to_open(struct access *access, int flags)
{
    const struct resolved *resolved = &access->resolved;
    bool reads = (flags & O_ACCMODE) != O_WRONLY;
    bool writes = (flags & O_ACCMODE) != O_RDONLY;
    bool lists = resolved->exists && S_ISDIR(resolved->status.st_mode) && !writes;
    access->in_folder = !resolved->exists && (flags & O_CREAT);
    access->rights = (reads ? (lists ? RIGHT_READ_DIR : RIGHT_READ_FILE) : 0U) |
                     (writes ? RIGHT_WRITE_FILE : 0U) | (access->in_folder ? RIGHT_MAKE_REG : 0U) |
                     ((flags & O_TRUNC) && resolved->exists ? RIGHT_TRUNCATE : 0U);
}

static void need_to_move(struct access accesses[2], bool renames)
{
    const struct resolved *from = &accesses[0].resolved;
    const struct resolved *to = &accesses[1].resolved;
    uint64_t refer = from->folder.st_ino == to->folder.st_ino ? 0 : RIGHT_REFER;
    accesses[0].rights = refer | (renames ? right_to_remove(from) : 0);
    accesses[1].rights = refer | right_to_make(from->status.st_mode) | right_to_remove(to);
}

static void find_needs(const struct call *call, struct access accesses[2])
{
    enum call_role role = call_info(call->number)->role;
    struct access *access = &accesses[0];
    access->in_folder = accesses[1].in_folder = !follows_last_link(call);
    if (role == ROLE_OPEN)
        need_to_open(access, call_open_flags(call));
    else if (role == ROLE_LINK || role == ROLE_RENAME)
        need_to_move(accesses, role == ROLE_RENAME);
    else if (role == ROLE_MAKE_NODE)
        access->rights = right_to_make((mode_t)call->args[call_argument(call, 'm', 0)]);
    else if (role == ROLE_MAKE_DIR || role == ROLE_MAKE_SYMLINK)
        access->rights = role == ROLE_MAKE_DIR ? RIGHT_MAKE_DIR : RIGHT_MAKE_SYM;
    else if (role == ROLE_REMOVE)
        access->rights = right_to_remove(&access->resolved);
    else if (role == ROLE_TRUNCATE)
        access->rights = RIGHT_TRUNCATE;
    else if (role == ROLE_EXEC)
        access->rights = RIGHT_EXECUTE | RIGHT_READ_FILE;
}

static bool mode_refuses(const struct access *access, const struct viewer *viewer)
{
    const struct resolved *resolved = &access->resolved;
    if (resolved->barred)
        return true;
    if (access->in_folder)
        return !mode_allows(viewer, &resolved->folder, W_OK);
    if (access->rights & RIGHT_EXECUTE)
        return !S_ISREG(resolved->status.st_mode) || !mode_allows(viewer, &resolved->status, X_OK);
    int wanted =
        (access->rights & RIGHTS_READ ? R_OK : 0) | (access->rights & RIGHTS_WRITE ? W_OK : 0);
    return resolved->exists && !mode_allows(viewer, &resolved->status, wanted);
}

size_t access_of_call(pid_t tid, const struct call *call, const struct viewer *viewer,
                      struct access accesses[2])
{
    size_t count = call_argument(call, 'p', 1) < 0 ? 1 : 2;
    memset(accesses, 0, 2 * sizeof *accesses);
    for (size_t i = 0; i < count; i++)
        if (!resolve_argument(tid, call, (int)i, viewer, &accesses[i].resolved))
            return 0;
    find_needs(call, accesses);
    for (size_t i = 0; i < count; i++)
        accesses[i].mode_refuses = mode_refuses(&accesses[i], viewer);
    return count;
}

uint64_t access_missing(const struct access *access, const struct grants *grants)
{
    char path[PATH_MAX];
    memcpy(path, access->resolved.path, sizeof path);
    char *slash = access->in_folder ? strrchr(path, '/') : NULL;
    if (slash)
        slash[slash == path] = '\0';
    /* Below ABI 2 the right to move between folders cannot be granted. */
    uint64_t never = grants->files && !(grants->files & RIGHT_REFER) ? RIGHT_REFER : 0;
    return access->rights & (never | (grants->files & ~grants_at(grants, path)));
}

enum rule access_rule(uint64_t missing)
{
    if (missing & RIGHT_EXECUTE)
        return RULE_FS_EXECUTE;
    return missing & RIGHTS_WRITE ? RULE_FS_WRITE : RULE_FS_READ;
}
