#include "supervisor/target/resident.h"

#include <dirent.h>
#include <fts.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <unistd.h>

#include "base/digest.h"
#include "os/remote.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/target/own_layers.h"

/* A folder's own times move with each file that comes and goes. */
static uint64_t digest_scratch(pid_t pid)
{
    struct proc_path path = proc_file(pid, "root/tmp/");
    char *const roots[] = {path.text, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    uint64_t digest = 0;
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        digest = digest_text(digest, entry->fts_path);
        if (entry->fts_info == FTS_D)
            digest = digest_bytes(digest, &entry->fts_statp->st_mode, sizeof(mode_t));
        else if (entry->fts_info != FTS_DP && entry->fts_info != FTS_NS)
            digest = digest_file_state(digest, entry->fts_statp);
    }
    if (walk)
        fts_close(walk);
    return digest;
}

/* Of what its forks share with it, or could change in it with no stop. */
static uint64_t digest_surroundings(pid_t pid)
{
    int priority = getpriority(PRIO_PROCESS, (id_t)pid);
    cpu_set_t processors = {0};
    sched_getaffinity(pid, sizeof processors, &processors);
    uint64_t digest = digest_bytes(digest_scratch(pid), &priority, sizeof priority);
    return digest_bytes(digest, &processors, sizeof processors);
}

/* Forks would share its position in a file, and what lies in a pipe. */
static bool holds_descriptors(pid_t pid)
{
    DIR *listing = opendir(proc_file(pid, "fd").text);
    bool holds = !listing;
    for (const struct dirent *entry; !holds && (entry = readdir(listing));)
        holds = strtol(entry->d_name, NULL, 10) > STDERR_FILENO;
    if (listing)
        closedir(listing);
    return holds;
}

static void begin_anew(struct run *run)
{
    decoys_listen(run);
    decoys_reset(run, true);
    for (int i = RUN_FD_STDOUT; i <= RUN_FD_STDERR; i++) {
        while (!run->streams[i].truncated &&
               stream_read(&run->streams[i], &run->fds[i], &run->sought))
            continue;
        buf_free(&run->streams[i].kept);
        run->streams[i] = (struct stream){.limit = RESULT_OUTPUT_LIMIT};
    }
    result_free(&run->result);
    json_decref(run->target.turn.deeds);
    run->target.turn = (struct target_turn){0};
    run->timeline = (struct timeline_state){0};
    run->checked = run->ending = run->over = run->stopped = false;
    run->fatal_signal = run->status = 0;
    run->phase = PHASE_WAITING;
}

/* Otherwise the one process has the snippet, and the next is imported anew. */
static bool can_fork_for_each(const struct run *run, const struct task *task)
{
    return tasks_alive(&run->tasks) == 1 && !task->own.filters &&
           !task->own.limits.of[RESOURCE_PROCESSES].is_layers && !run->meter.file_count &&
           !run->meter.shared_memory && !run->signalled && !holds_descriptors(task->tid);
}

void resident_note_loaded(struct run *run, const struct task *task, bool has_check)
{
    struct target_state *state = &run->target;
    if (task->tid != run->pid || run->streams[0].truncated || run->streams[1].truncated) {
        run_end(run, true);
        return;
    }
    state->loaded = true;
    state->has_check = has_check;
    state->layers_of_import = state->turn.layers;
    state->resident = can_fork_for_each(run, task) ? task->tid : 0;
    state->spoiled = false;
    state->surroundings = digest_surroundings(task->tid);
    begin_anew(run);
}

bool resident_hand_over(struct run *run, struct task *parent, const struct task *child)
{
    if (parent->tid != run->target.resident || parent->tid != run->pid || run->ending ||
        child->process == parent->process)
        return false;
    parent->parked = true;
    run->pid = child->tid;
    return true;
}

static bool left_a_trace(const struct run *run)
{
    const struct target_state *state = &run->target;
    const unsigned lasting = ~(1U << BREACH_READ | 1U << BREACH_EXEC | 1U << BREACH_SYSCALL);
    return state->spoiled || run->signalled || run->failure || run->lost || run->connection_count ||
           run->meter.file_count || (result_breach_set(&run->result) & lasting) ||
           tasks_alive(&run->tasks) > 1 ||
           digest_surroundings(state->resident) != state->surroundings;
}

bool resident_renew(struct run *run)
{
    struct task *resident = tasks_find(&run->tasks, run->target.resident);
    if (!resident || !resident->parked || left_a_trace(run))
        return false;
    /* The snippet's process may be stopped on its way out. The resident waits for its end. */
    for (size_t i = run->tasks.count; i-- > 0;) {
        struct task *task = run->tasks.items[i];
        if (task == resident)
            continue;
        if (!task->dead) {
            kill(task->tid, SIGKILL);
            ptrace(PTRACE_CONT, task->tid, 0, 0);
        }
        tasks_remove(&run->tasks, task);
    }
    own_layers_free(&run->target);
    run->meter = (struct resource_meter){0};
    resident->parked = false;
    run->pid = resident->tid;
    begin_anew(run);
    return true;
}
