#include "supervisor/evidence/resource_use.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "os/remote.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/evidence/resource_meter.h"
#include "supervisor/evidence/scratch_meter.h"
#include "supervisor/evidence/write_span.h"
#include "supervisor/target/control.h"
#include "supervisor/target/target_clock.h"
#include "supervisor/target/target_limits.h"

#define SAMPLE_MS 10
#define SOCKET_LIMIT 1024

static bool makes_socket(int number)
{
    return number == SYS_socket || number == SYS_socketpair;
}

static uint64_t figure(const struct run *run, enum resource resource)
{
    return run->ordered.limits.of[resource].figure;
}

static int refuse(struct run *run, const struct task *task, enum resource resource, int failure)
{
    evidence_limit(run, task, resource, failure);
    return failure;
}

int resource_use_admit(struct run *run, struct task *task)
{
    enum call_role role = call_info(task->call.number)->role;
    if (role == ROLE_SPAWN) {
        if (tasks_held(&run->tasks) >= figure(run, RESOURCE_PROCESSES))
            return refuse(run, task, RESOURCE_PROCESSES, EAGAIN);
        task->spawning = true;
    }
    /* A socket's buffers outlive its descriptor, in a queue or in flight. */
    if ((makes_socket(task->call.number) && ++run->meter.sockets > SOCKET_LIMIT) ||
        (role == ROLE_MEMFD && run->meter.file_count >= METER_FILE_LIMIT)) {
        evidence_breach(run, task, BREACH_RESOURCE, EMFILE);
        return EMFILE;
    }
    if (run->server->cell.kind == CELL_REDUCED && !scratch_meter_reserve(run, task))
        return refuse(run, task, RESOURCE_TMP_SIZE, ENOSPC);
    return 0;
}

static void blame(struct run *run, const struct task *task, enum resource resource, int failure)
{
    if (target_limits_blame(run, task, resource, failure))
        return;
    if (limit_was_lowered(&run->ordered.limits, resource, task->tid))
        evidence_note(run, task, NOTE_UNATTRIBUTED, failure,
                      "the snippet or the host has set a lower limit than Gauntlet's");
    else
        evidence_limit(run, task, resource, failure);
}

static bool is_full(pid_t tid, const char *folder)
{
    struct statvfs space;
    struct proc_path path = proc_file(tid, folder);
    return statvfs(path.text, &space) == 0 && (space.f_bavail == 0 || space.f_favail == 0);
}

static void blame_space(struct run *run, const struct task *task)
{
    if (run->server->cell.kind == CELL_REDUCED)
        evidence_note(run, task, NOTE_UNATTRIBUTED, ENOSPC, "the host's disk is full");
    else if (is_full(task->tid, "root" DECOY_FOLDER))
        evidence_breach(run, task, BREACH_RESOURCE, ENOSPC);
    else
        evidence_limit(run, task, RESOURCE_TMP_SIZE, ENOSPC);
}

/* A write that crosses a limit does not fail: it stops short. Where it stopped says which limit
 * that was. The file's size does not, since the write may have been filling a hole. */
static void check_short_write(struct run *run, const struct task *task, uint64_t written)
{
    struct write_span rest;
    if (!write_span_find(task, written, &rest))
        return;
    uint64_t stop = write_span_start(task, written, &rest);
    const struct limit *own = &task->layers.limits.of[RESOURCE_FILE_SIZE];
    if (stop >= figure(run, RESOURCE_FILE_SIZE) || (own->is_layers && stop >= own->figure))
        blame(run, task, RESOURCE_FILE_SIZE, EFBIG);
    else if (is_full(task->tid, "root/tmp") || is_full(task->tid, "root" DECOY_FOLDER))
        blame_space(run, task);
}

static bool replaces_a_stream(const struct call *call, int64_t result)
{
    enum call_role role = call_info(call->number)->role;
    bool gives_descriptor =
        role == ROLE_OPEN || role == ROLE_MEMFD ||
        (role == ROLE_DESCRIPTOR && (call->number != SYS_fcntl || (int)call->args[1] == F_DUPFD ||
                                     (int)call->args[1] == F_DUPFD_CLOEXEC));
    return gives_descriptor && (result == STDOUT_FILENO || result == STDERR_FILENO);
}

static void check_memory(struct run *run, const struct task *task)
{
    if (meter_exceeds_memory(run, figure(run, RESOURCE_TOTAL_MEMORY))) {
        evidence_limit(run, task, RESOURCE_TOTAL_MEMORY, 0);
        run_end(run, true);
    }
}

/* True if that has ended the run. */
static bool check_scratch(struct run *run)
{
    if (run->server->cell.kind != CELL_REDUCED || !scratch_meter_is_overdrawn(run))
        return false;
    evidence_limit(run, NULL, RESOURCE_TMP_SIZE, 0);
    run->meter.redirected = run->meter.uses_scratch = false;
    run_end(run, true);
    return true;
}

void resource_use_account(struct run *run, const struct task *task, int64_t result)
{
    enum call_role role = call_info(task->call.number)->role;
    if (result == -ENOMEM && role == ROLE_MAP)
        blame(run, task, RESOURCE_MEMORY, ENOMEM);
    else if (result == -EMFILE)
        blame(run, task, RESOURCE_OPEN_FILES, EMFILE);
    else if (result == -EFBIG)
        blame(run, task, RESOURCE_FILE_SIZE, EFBIG);
    else if (result == -ENOSPC)
        blame_space(run, task);
    else if (result == -EAGAIN && role == ROLE_SPAWN &&
             !target_limits_blame(run, task, RESOURCE_PROCESSES, EAGAIN))
        evidence_note(run, task, NOTE_UNATTRIBUTED, EAGAIN, "the host allows no more processes");
    if (result < 0)
        return;
    if (role == ROLE_WRITE)
        check_short_write(run, task, (uint64_t)result);
    if (replaces_a_stream(&task->call, result)) {
        /* So that no more than two files can be filled between one look and the next. */
        bool overdrawn = run->meter.redirected && check_scratch(run);
        run->meter.redirected = !overdrawn;
    }
    if (meter_note_call(run, task, result))
        check_memory(run, task);
}

void resource_use_check_streams(struct run *run)
{
    if (check_scratch(run))
        return;
    for (size_t i = 0; run->meter.redirected && i < run->tasks.count; i++) {
        const struct task *task = run->tasks.items[i];
        for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
            struct stat file;
            if (task->dead || !remote_stat(task->tid, fd, &file) || !S_ISREG(file.st_mode))
                continue;
            if (descriptor_position(task->tid, fd, (uint64_t)file.st_size) >=
                figure(run, RESOURCE_FILE_SIZE))
                evidence_limit(run, NULL, RESOURCE_FILE_SIZE, 0);
            else if (run->server->cell.kind == CELL_FULL && is_full(task->tid, "root/tmp"))
                evidence_limit(run, NULL, RESOURCE_TMP_SIZE, 0);
            else
                continue;
            run->meter.redirected = false;
            if (run->server->cell.kind == CELL_REDUCED)
                run_end(run, true);
            return;
        }
    }
}

double resource_use_check_clock(struct run *run)
{
    if (!run_has_started(run) || run->end.begun)
        return 0;
    double left = run->times.started_ms + (double)figure(run, RESOURCE_WALL_CLOCK) - clock_ms();
    if (left > 0)
        return left;
    static char unfinished[] = "the time ran out before the target's own limit did: raise "
                               "--timeout to see whether that holds";
    enum targets_deadline deadline =
        run->output.streams[0].copy_to ? DEADLINE_NONE : target_clock_deadline(run);
    if (deadline == DEADLINE_NEAR)
        return SAMPLE_MS;
    run->result.timed_out = true;
    if (deadline == DEADLINE_FAR)
        result_add_note(&run->result, &(struct note){.kind = NOTE_CELL, .detail = unfinished});
    else
        evidence_limit(run, NULL, RESOURCE_WALL_CLOCK, 0);
    run_end(run, true);
    return 0;
}

int resource_use_watch(struct run *run)
{
    if (control_is_setting_up(run) &&
        (run->output.streams[0].truncated || run->output.streams[1].truncated))
        run_end(run, true);
    double left = resource_use_check_clock(run);
    if (left <= 0)
        return -1;
    /* One process's private memory is bounded by its address space. */
    const struct resource_meter *meter = &run->meter;
    if (run->tasks.born == 1 && !meter->file_count && !meter->shared_memory && !meter->redirected &&
        figure(run, RESOURCE_MEMORY) <= figure(run, RESOURCE_TOTAL_MEMORY))
        return (int)ceil(left);
    if (clock_ms() - run->times.sampled_ms >= SAMPLE_MS) {
        resource_use_check_streams(run);
        check_memory(run, NULL);
        run->times.sampled_ms = clock_ms();
    }
    return (int)ceil(fmin(left, SAMPLE_MS));
}
