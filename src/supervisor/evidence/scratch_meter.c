#include "supervisor/evidence/scratch_meter.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/remote.h"
#include "supervisor/evidence/write_span.h"
#include "supervisor/run.h"

/* About the most that one name adds to its folder. */
#define NAME_BYTES 512

static uint64_t holes_in(const char *link, const struct stat *file)
{
    return scratch_holes(link, file, 0, (uint64_t)file->st_size);
}

/* The files that the run holds on to, each counted once. */
struct census {
    struct scratch_use use;
    dev_t device;
    ino_t *seen;
    size_t seen_count;
};

static void count_kept(struct census *census, const char *link, bool mapped)
{
    struct stat file;
    if (stat(link, &file) != 0 || file.st_dev != census->device || (file.st_nlink && !mapped))
        return;
    for (size_t i = 0; i < census->seen_count; i++)
        if (census->seen[i] == file.st_ino)
            return;
    *ARRAY_PUSH(census->seen, census->seen_count) = file.st_ino;
    if (file.st_nlink == 0) {
        census->use.bytes += scratch_charge(link, &file);
        census->use.files++;
    }
    if (mapped)
        census->use.bytes += holes_in(link, &file);
}

static void count_descriptors(struct census *census, pid_t tid)
{
    DIR *listing = opendir(proc_file(tid, "fd").text);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            count_kept(census, proc_descriptor(tid, (int)strtol(entry->d_name, NULL, 10)).text,
                       false);
    if (listing)
        closedir(listing);
}

static struct scratch_use measure(const struct run *run)
{
    struct census census = {0};
    struct stat folder;
    if (stat(run->confinement.scratch, &folder) != 0 ||
        !scratch_measure(run->confinement.scratch, &census.use))
        return (struct scratch_use){.files = SCRATCH_FILE_LIMIT + 1};
    census.device = folder.st_dev;
    for (size_t i = 0; i < run->meter.file_count; i++)
        count_kept(&census, proc_descriptor(getpid(), run->meter.files[i]).text, true);
    /* A thread can have descriptors of its own. */
    for (size_t i = 0; i < run->tasks.count; i++)
        if (!run->tasks.items[i]->dead)
            count_descriptors(&census, run->tasks.items[i]->tid);
    free(census.seen);
    return census.use;
}

static uint64_t file_size_limit(const struct run *run)
{
    return run->ordered.limits.of[RESOURCE_FILE_SIZE].figure;
}

/* What a mapped file is charged for growing to that size. */
static uint64_t growth_to(const struct stat *file, uint64_t size)
{
    uint64_t had = scratch_whole_blocks((uint64_t)file->st_size);
    return size > had ? scratch_whole_blocks(size) - had : 0;
}

static uint64_t growth_by_write(const struct run *run, const struct task *task, bool exactly)
{
    struct write_span span;
    if (!write_span_find(task, 0, &span))
        return 0;
    /* Past the size of one file, the kernel refuses. */
    uint64_t most = file_size_limit(run);
    uint64_t len = span.len < most ? span.len : most;
    bool mapped = meter_holds(&run->meter, &span.file);
    if (!exactly && !mapped)
        return scratch_whole_blocks(len) + SCRATCH_BLOCK;
    uint64_t start = write_span_start(task, 0, &span);
    if (start >= most)
        return 0;
    uint64_t end = start + len < most ? start + len : most;
    return mapped ? growth_to(&span.file, end)
                  : scratch_holes(proc_descriptor(task->tid, span.fd).text, &span.file, start, end);
}

static uint64_t growth_by_resize(const struct run *run, const struct task *task)
{
    const uint64_t *args = task->call.args;
    struct stat file;
    return args[1] <= file_size_limit(run) && remote_stat(task->tid, (int)args[0], &file) &&
                   meter_holds(&run->meter, &file)
               ? growth_to(&file, args[1])
               : 0;
}

static uint64_t growth_by_mapping(const struct run *run, const struct task *task)
{
    struct stat file;
    return meter_maps_new_scratch_file(run, task, &file)
               ? holes_in(proc_descriptor(task->tid, (int)task->call.args[4]).text, &file)
               : 0;
}

/* What the call would add. Unless it is asked for `exactly`, that is a quick upper bound. A folder
 * grows by a block only now and then, which the next measurement finds. */
static struct scratch_use growth_of(const struct run *run, const struct task *task, bool exactly)
{
    const struct call *call = &task->call;
    uint64_t name = exactly ? 0 : NAME_BYTES;
    switch (call_info(call->number)->role) {
    case ROLE_MAKE_DIR:
    case ROLE_MAKE_SYMLINK:
        return (struct scratch_use){.bytes = name + SCRATCH_BLOCK, .files = 1};
    case ROLE_OPEN:
        return call_open_flags(call) & (O_CREAT | (O_TMPFILE & ~O_DIRECTORY))
                   ? (struct scratch_use){.bytes = name, .files = 1}
                   : (struct scratch_use){0};
    case ROLE_RENAME:
        return (struct scratch_use){.bytes = name};
    case ROLE_WRITE:
        return (struct scratch_use){.bytes = growth_by_write(run, task, exactly)};
    case ROLE_RESIZE:
        return (struct scratch_use){.bytes = growth_by_resize(run, task)};
    case ROLE_MAP:
        return (struct scratch_use){.bytes = growth_by_mapping(run, task)};
    default:
        return (struct scratch_use){0};
    }
}

static struct scratch_use plus(struct scratch_use use, struct scratch_use more)
{
    return (struct scratch_use){.bytes = use.bytes + more.bytes, .files = use.files + more.files};
}

static bool fits(const struct run *run, struct scratch_use use)
{
    return use.bytes <= run->ordered.limits.of[RESOURCE_TMP_SIZE].figure &&
           use.files <= SCRATCH_FILE_LIMIT;
}

/* What the other threads have been let go to add may not be on the disk yet. */
static struct scratch_use measure_with_calls_under_way(const struct run *run,
                                                       const struct task *asking)
{
    struct scratch_use coming = {0};
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *task = run->tasks.items[i];
        if (task != asking && task->awaited && !task->dead)
            coming = plus(coming, growth_of(run, task, true));
    }
    return plus(coming, measure(run));
}

bool scratch_meter_reserve(struct run *run, const struct task *task)
{
    struct resource_meter *meter = &run->meter;
    struct scratch_use more = growth_of(run, task, false);
    if (!more.bytes && !more.files)
        return true;
    /* The folder may start with files, and writes through descriptors 1 and 2 are not seen. */
    if (!meter->uses_scratch || meter->redirected || !fits(run, plus(meter->scratch, more))) {
        more = growth_of(run, task, true);
        meter->scratch = measure_with_calls_under_way(run, task);
    }
    meter->uses_scratch = true;
    if (!fits(run, plus(meter->scratch, more)))
        return false;
    meter->scratch = plus(meter->scratch, more);
    return true;
}

bool scratch_meter_is_overdrawn(struct run *run)
{
    bool unseen = run->meter.redirected || (run->meter.uses_scratch && run->tasks.born > 1);
    return unseen && !fits(run, measure(run));
}
