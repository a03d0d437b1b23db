#include "supervisor/evidence/resource_meter.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include "os/remote.h"
#include "supervisor/run.h"

#define BLOCK 512

static bool is_held(const struct resource_meter *meter, const struct stat *file)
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
        meter->shared_memory += run->limits.of[RESOURCE_FILE_SIZE].figure;
}

/* One page of a mapping keeps all that is behind it, so unmapping gives nothing back. */
static bool note_mapping(struct run *run, const struct task *task)
{
    const uint64_t *args = task->call.args;
    int fd = (int)args[4];
    bool shared = args[3] & MAP_SHARED;
    bool reduced = run->server->cell.kind == CELL_REDUCED;
    struct stat file;
    char path[PATH_MAX];
    if (!shared && !reduced)
        return false;
    if ((args[3] & MAP_ANONYMOUS) || !remote_stat(task->tid, fd, &file) || !S_ISREG(file.st_mode))
        run->meter.shared_memory += shared ? args[1] : 0;
    else if (reduced && remote_path(task->tid, fd, path) &&
             path_is_within(path, run->confinement.scratch) && !is_held(&run->meter, &file))
        hold(run, task, fd);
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

static void count_if_unlinked(struct scratch_use *use, const struct stat *file)
{
    if (S_ISREG(file->st_mode) && file->st_nlink == 0) {
        use->bytes += (uint64_t)file->st_size;
        use->files++;
    }
}

/* The reduced cell has one process, so `tid` sees every descriptor. */
static void measure_scratch(struct run *run, pid_t tid)
{
    struct resource_meter *meter = &run->meter;
    if (!scratch_measure(run->confinement.scratch, &meter->scratch))
        meter->scratch.files = SCRATCH_FILE_LIMIT + 1;
    struct stat file;
    for (size_t i = 0; i < meter->file_count; i++)
        if (fstat(meter->files[i], &file) == 0)
            count_if_unlinked(&meter->scratch, &file);
    for (int fd = 0; (uint64_t)fd < run->limits.of[RESOURCE_OPEN_FILES].figure; fd++)
        if (remote_stat(tid, fd, &file) && !is_held(meter, &file))
            count_if_unlinked(&meter->scratch, &file);
}

static bool fits(const struct run *run, struct scratch_use more)
{
    const struct scratch_use *use = &run->meter.scratch;
    return use->bytes + more.bytes <= run->limits.of[RESOURCE_TMP_SIZE].figure &&
           use->files + more.files <= SCRATCH_FILE_LIMIT;
}

static uint64_t bytes_in_vector(const struct task *task)
{
    struct iovec parts[IOV_MAX];
    size_t count = (unsigned)task->call.args[2];
    uint64_t total = 0;
    if (count <= IOV_MAX &&
        remote_read(task->tid, task->call.args[1], parts, count * sizeof *parts))
        while (count > 0)
            total += (uint32_t)parts[--count].iov_len;
    return total;
}

static bool is_copy(const struct call *call)
{
    return call->number == SYS_sendfile || call->number == SYS_copy_file_range;
}

/* A copy asks for far more than its source has. */
static uint64_t left_to_copy(const struct task *task, uint64_t asked)
{
    int at = call_argument(&task->call, 'd', 0);
    int fd = (int)task->call.args[at];
    struct stat source;
    struct buf info = {0};
    uint64_t offset = 0;
    if (!remote_stat(task->tid, fd, &source) || !S_ISREG(source.st_mode))
        return asked;
    char *name = xasprintf("fdinfo/%d", fd);
    if (task->call.args[at + 1])
        remote_read(task->tid, task->call.args[at + 1], &offset, sizeof offset);
    else if (proc_read(task->tid, name, &info))
        offset = proc_field(buf_text(&info), "pos:", 10);
    buf_free(&info);
    free(name);
    uint64_t left = (uint64_t)source.st_size > offset ? (uint64_t)source.st_size - offset : 0;
    return left < asked ? left : asked;
}

static struct scratch_use growth_of(const struct run *run, const struct task *task)
{
    const struct call *call = &task->call;
    enum call_role role = call_info(call->number)->role;
    if (role == ROLE_MAKE_DIR || role == ROLE_MAKE_SYMLINK ||
        (role == ROLE_OPEN && (call_open_flags(call) & (O_CREAT | (O_TMPFILE & ~O_DIRECTORY)))))
        return (struct scratch_use){.files = 1};
    struct stat file;
    if ((role != ROLE_WRITE && role != ROLE_RESIZE) ||
        !remote_stat(task->tid, (int)call->args[call_argument(call, 'W', 0)], &file) ||
        !S_ISREG(file.st_mode))
        return (struct scratch_use){0};
    int size_at = call_argument(call, 'u', 0);
    uint64_t bytes = size_at < 0 ? bytes_in_vector(task) : call->args[size_at];
    if (is_copy(call))
        bytes = left_to_copy(task, bytes);
    uint64_t size = (uint64_t)file.st_size;
    uint64_t most = run->limits.of[RESOURCE_FILE_SIZE].figure;
    if (role == ROLE_RESIZE)
        bytes = bytes > size && bytes <= most ? bytes - size : 0;
    /* Past the size of one file, the kernel refuses. */
    uint64_t room = most > size ? most - size : 0;
    return (struct scratch_use){.bytes = bytes < room ? bytes : room};
}

bool meter_reserve_scratch(struct run *run, const struct task *task)
{
    struct scratch_use more = growth_of(run, task);
    /* Another thread could move a copy's offset, so each starts from a true count. */
    bool uncertain = is_copy(&task->call);
    if (!more.bytes && !more.files && !uncertain)
        return true;
    /* Writes through descriptors 1 and 2 are not seen, so then the count cannot be trusted. */
    if (!fits(run, more) || run->meter.redirected || uncertain)
        measure_scratch(run, task->tid);
    if (!fits(run, more))
        return false;
    run->meter.scratch.bytes += more.bytes;
    run->meter.scratch.files += more.files;
    return true;
}

bool meter_exceeds_scratch(struct run *run)
{
    measure_scratch(run, run->pid);
    return !fits(run, (struct scratch_use){0});
}
