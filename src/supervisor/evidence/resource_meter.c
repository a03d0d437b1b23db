#include "supervisor/evidence/resource_meter.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "os/remote.h"
#include "supervisor/run.h"

#define BLOCK 512

bool meter_holds(const struct resource_meter *meter, const struct stat *file)
{
    struct stat held;
    for (size_t i = 0; i < meter->file_count; i++)
        if (fstat(meter->files[i], &held) == 0 && held.st_ino == file->st_ino &&
            held.st_dev == file->st_dev)
            return true;
    return false;
}

static void hold(struct run *run, const struct task *task, int fd)
{
    struct resource_meter *meter = &run->meter;
    struct proc_path path = proc_descriptor(task->tid, fd);
    int held = meter->file_count < METER_FILE_LIMIT ? open(path.text, O_PATH | O_CLOEXEC) : -1;
    if (held >= 0)
        *ARRAY_PUSH(meter->files, meter->file_count) = held;
    else
        meter->shared_memory += run->ordered.limits.of[RESOURCE_FILE_SIZE].figure;
}

bool meter_maps_new_scratch_file(const struct run *run, const struct task *task, struct stat *file)
{
    const uint64_t *args = task->call.args;
    char path[PATH_MAX];
    return run->server->cell.kind == CELL_REDUCED && task->call.number == SYS_mmap &&
           !(args[3] & MAP_ANONYMOUS) && remote_stat(task->tid, (int)args[4], file) &&
           S_ISREG(file->st_mode) && remote_path(task->tid, (int)args[4], path) &&
           path_is_within(path, run->confinement.scratch) && !meter_holds(&run->meter, file);
}

/* One page of a mapping keeps all that is behind it, so unmapping gives nothing back. */
static bool note_mapping(struct run *run, const struct task *task)
{
    const uint64_t *args = task->call.args;
    int fd = (int)args[4];
    bool shared = args[3] & MAP_SHARED;
    struct stat file;
    if (meter_maps_new_scratch_file(run, task, &file))
        hold(run, task, fd);
    else if (shared && ((args[3] & MAP_ANONYMOUS) || !remote_stat(task->tid, fd, &file) ||
                        !S_ISREG(file.st_mode)))
        run->meter.shared_memory += args[1];
    return shared;
}

bool meter_note_call(struct run *run, const struct task *task, int64_t result)
{
    enum call_role role = call_info(task->call.number)->role;
    if (role == ROLE_MEMFD)
        hold(run, task, (int)result);
    if (task->call.number == SYS_mmap)
        return note_mapping(run, task);
    return run->meter.file_count > 0 && (role == ROLE_WRITE || role == ROLE_RESIZE);
}

static uint64_t sum_over_processes(const struct run *run, const char *file, const char *key)
{
    uint64_t total = 0;
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *task = run->tasks.items[i];
        /* The process's newest thread speaks for it: its first may have exited. */
        bool speaks = !task->dead;
        for (size_t j = 0; speaks && j < run->tasks.count; j++)
            speaks = run->tasks.items[j]->process != task->process ||
                     run->tasks.items[j]->tid <= task->tid;
        struct buf text = {0};
        if (speaks && proc_read(task->tid, file, &text))
            total += proc_field(buf_text(&text), key, 10) * KIB;
        buf_free(&text);
    }
    return total;
}

bool meter_exceeds_memory(const struct run *run, uint64_t limit)
{
    uint64_t shared = run->meter.shared_memory;
    struct stat file;
    for (size_t i = 0; i < run->meter.file_count; i++)
        if (fstat(run->meter.files[i], &file) == 0)
            shared += (uint64_t)file.st_blocks * BLOCK;
    /* The quick sum counts pages that forks share once for each; the exact one is slow. */
    return shared + sum_over_processes(run, "status", "RssAnon:") > limit &&
           shared + sum_over_processes(run, "smaps_rollup", "Pss_Anon:") > limit;
}
