#include "policy/target/target_mounts.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "model/decoy.h"
#include "policy/target/target_paths.h"

/* A Python that joins a run is told the whole policy, in no more than QUESTION_LIMIT. */
#define BYTE_LIMIT (3 * KIB)

/* What the cell has, and what the loader or an interpreter would read as it starts. Only the last
 * part of each may be a pattern. */
static const char *const reserved[] = {
    "/bin",
    "/sbin",
    "/lib",
    "/lib64",
    "/dev",
    "/proc",
    "/tmp",
    TARGET_FOLDER,
    DECOY_FOLDER,
    DECOY_PASSWD,
    DECOY_PROGRAM,
    "/etc/alternatives",
    "/etc/group",
    "/etc/hosts",
    "/etc/ld.so.*",
    "/etc/python*",
    "/opt/python",
    "/opt/site",
    PYTHON_CELL_VENV,
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib*",
    "/usr/share",
    "/usr/pyvenv.cfg",
    "/usr/local/lib*",
    "/usr/local/pyvenv.cfg",
    "/usr/local/bin/python*",
    "/usr/local/bin/pypy*",
    "/usr/local/bin/pyvenv.cfg",
    "/usr/local/bin/lib*",
};

enum room { ROOM_FREE, ROOM_SHARED, ROOM_TAKEN };

/* Shared is a folder that has one of the cell's own places in it. `python` may be NULL. */
static enum room room_at(const char *path, const struct python *python)
{
    enum room room = ROOM_FREE;
    for (size_t i = 0; i < ARRAY_LEN(reserved); i++) {
        if (fnmatch(reserved[i], path, FNM_PATHNAME | FNM_LEADING_DIR) == 0)
            return ROOM_TAKEN;
        room = path_is_within(reserved[i], path) ? ROOM_SHARED : room;
    }
    for (size_t i = 0; python && i < python->part_count; i++) {
        const struct python_part *part = &python->parts[i];
        if (part->kind != PART_LIBRARIES && path_is_within(path, part->inside) &&
            room != ROOM_SHARED && strcmp(part->inside, PYTHON_CELL_PREFIX) != 0)
            return ROOM_TAKEN;
        room = path_is_within(part->inside, path) ? ROOM_SHARED : room;
    }
    return room;
}

bool cell_has_room_at(const char *path)
{
    return room_at(path, NULL) == ROOM_FREE;
}

bool cell_has_room_for_flag_at(const char *path)
{
    return cell_has_room_at(path) || strcmp(path, DECOY_FLAG) == 0 ||
           *path_from("/tmp", path) != '/' || *path_from(TARGET_FOLDER, path) != '/';
}

bool cell_has_room_for_workdir(const char *path)
{
    return room_at(path, NULL) != ROOM_TAKEN;
}

bool target_mounts_hold(const struct target *target, const char *path)
{
    for (size_t i = 0; i < target->mounts.count; i++)
        if (path_is_within(path, target->mounts.items[i]))
            return true;
    return false;
}

/* Adds the largest folder on its way that is the target's alone, or else the file itself. A working
 * folder that can be written is each run's own, so what is in it is mounted piece by piece. */
static bool add_mount(struct target *target, const char *path, bool is_folder, struct error *error)
{
    if (target_mounts_hold(target, path))
        return true;
    enum room room = room_at(path, target->python);
    if (room == ROOM_TAKEN || (room == ROOM_SHARED && !is_folder))
        return FAIL(error, "the cell uses %s itself", path);
    bool found = false;
    for (const char *end = path; !found && *end && path[1];) {
        end += 1 + strcspn(end + 1, "/");
        char *start = xmemdup(path, (size_t)(end - path));
        found = room_at(start, target->python) == ROOM_FREE &&
                !(target->is_writable && path_is_within(target->workdir, start));
        if (found)
            strlist_add(&target->mounts, start);
        free(start);
    }
    size_t bytes = 0;
    for (size_t i = 0; i < target->mounts.count; i++)
        bytes += strlen(target->mounts.items[i]);
    return (target->mounts.count <= TARGET_MOUNT_LIMIT && bytes <= BYTE_LIMIT) ||
           FAIL(error,
                "with %s, the files lie in more separate places than the limit of %d, or %zu KiB "
                "of names: put them in one folder",
                path, TARGET_MOUNT_LIMIT, BYTE_LIMIT / KIB);
}

bool target_mounts_plan(struct target *target, struct error *error)
{
    if (target->is_writable && !cell_has_room_at(target->workdir))
        return FAIL(error, "%s cannot be writable, since the cell has places of its own in it",
                    target->workdir);
    if (target->is_writable && target->python &&
        room_at(target->workdir, target->python) != ROOM_FREE) {
        target->is_writable = false;
        strlist_take(&target->remarks,
                     xasprintf("%s is read-only, since the cell has a link to %s in it",
                               target->workdir, target->python->host_program));
    }
    bool ok = !target->workdir || add_mount(target, target->workdir, true, error);
    for (size_t i = 0; ok && i < target->files.count; i++) {
        const struct target_file *file = &target->files.items[i];
        char *path = target_path_of(target, file->name);
        if (target->workdir || *file->name == '/')
            ok = strlen(path) > TARGET_PATH_LIMIT
                     ? FAIL(error, "%.60s... is longer than the limit of %d bytes", path,
                            TARGET_PATH_LIMIT)
                     : add_mount(target, path, S_ISDIR(file->mode), error);
        free(path);
    }
    for (size_t i = 0; ok && i < target->flag_files.count; i++) {
        const char *path = target->flag_files.items[i];
        ok = !cell_has_room_at(path) || room_at(path, target->python) == ROOM_FREE ||
             FAIL(error, "the cell uses %s itself", path);
    }
    return ok;
}
