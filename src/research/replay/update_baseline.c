#include "research/replay/update_baseline.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "base/text.h"
#include "research/replay/revise.h"

struct change {
    struct replay_case *replayed;
    char *id;
    struct expectation entry;
};

struct changes {
    struct change *items;
    size_t count;
};

static bool is_due(const struct replay *replay, const struct replay_case *replayed)
{
    return replayed->status == REPLAY_FAILED ||
           (replayed->status == REPLAY_PARTIAL && replay->host.cell == CELL_FULL);
}

static void consider(struct replay *replay, struct replay_case *replayed, struct changes *changes)
{
    struct change change = {replayed, baseline_id(replay->baseline, replayed->payload), {0}};
    size_t len = strlen(change.id);
    struct error why;
    if ((utf8_valid_prefix(change.id, len) == len || FAIL(&why, "its name is not UTF-8")) &&
        revise_entry(replayed, &change.entry, &why) == REVISE_OK) {
        *ARRAY_PUSH(changes->items, changes->count) = change;
        return;
    }
    error_prefix(&why, "not updated");
    replay_set_status(replay, replayed, REPLAY_FAILED, why.message);
    free(change.id);
    free(change.entry.out);
}

/* The folder is locked because the file is replaced. Where that cannot be done, it goes without. */
static int lock_folder(const char *path)
{
    char *folder = xasprintf("%.*s.", (int)(basename(path) - path), path);
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX) != 0)
        fd_close(&fd);
    free(folder);
    return fd;
}

/* Into the file as it is now, which another shard may have updated since the replay began. */
static bool merge(const struct replay *replay, const struct changes *changes, struct error *error)
{
    const struct baseline *old = replay->baseline;
    if (!save_make_folders(old->path, ACCESSPERMS, error))
        return false;
    int lock = lock_folder(old->path);
    struct baseline now;
    bool ok = baseline_load(&now, old->path, true, error);
    xreplace(&now.rules, replay->sets[0].name);
    xreplace(&now.profile, replay->profile ? replay->profile->profile.origin.key : NULL);
    for (size_t i = 0; ok && i < old->count; i++)
        if (old->entries[i].gone)
            baseline_set(&now, old->entries[i].id, NULL);
    for (size_t i = 0; ok && i < changes->count; i++)
        baseline_set(&now, changes->items[i].id, &changes->items[i].entry);
    ok = ok && baseline_save(&now, error);
    baseline_free(&now);
    fd_close(&lock);
    return ok;
}

bool update_baseline(struct replay *replay, struct error *error)
{
    struct changes changes = {0};
    for (size_t i = 0; i < replay->count; i++)
        if (is_due(replay, &replay->cases[i]))
            consider(replay, &replay->cases[i], &changes);
    bool due = changes.count || replay_stale_entries(replay) || replay_baseline_differs(replay);
    bool ok = !due || merge(replay, &changes, error);
    replay->baseline_saved = due && ok;
    for (size_t i = 0; i < changes.count; i++) {
        struct change *change = &changes.items[i];
        change->replayed->updated = ok;
        if (ok && change->entry.partial)
            replay_set_status(replay, change->replayed, REPLAY_PARTIAL, PEEL_CELL_HIDES);
        else if (ok)
            replay_set_status(replay, change->replayed, REPLAY_PASSED, NULL);
        free(change->id);
        free(change->entry.out);
    }
    free(changes.items);
    return ok;
}
