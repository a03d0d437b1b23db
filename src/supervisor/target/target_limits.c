#include "supervisor/target/target_limits.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "os/remote.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/target/source_lines.h"
#include "supervisor/tracing/registers.h"

struct limit_call {
    pid_t process; /* as the caller sees it */
    int which;
    uint64_t wanted; /* these two are addresses */
    uint64_t former;
};

static struct limit_call read_call(const struct task *task)
{
    const uint64_t *args = task->call.args;
    if (task->call.number == SYS_setrlimit)
        return (struct limit_call){task->self, (int)args[0], args[1], 0};
    return (struct limit_call){(pid_t)args[0] ? (pid_t)args[0] : task->self, (int)args[1], args[2],
                               args[3]};
}

/* RESOURCE_COUNT for one whose effect is never seen. */
static enum resource resource_of(int which)
{
    switch (which) {
    case RLIMIT_AS:
    case RLIMIT_DATA:
        return RESOURCE_MEMORY;
    case RLIMIT_CPU:
        return RESOURCE_CPU;
    case RLIMIT_FSIZE:
        return RESOURCE_FILE_SIZE;
    case RLIMIT_NOFILE:
        return RESOURCE_OPEN_FILES;
    case RLIMIT_NPROC:
        return RESOURCE_PROCESSES;
    default:
        return RESOURCE_COUNT;
    }
}

/* One of the run's own; 0 if there is none. */
static pid_t find_process(const struct run *run, pid_t self)
{
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *task = run->tasks.items[i];
        if (task->self == self && !task->dead && !task->parked)
            return task->process;
    }
    return 0;
}

/* Outside the cell it could have had more than the ceiling, so it gets the ceiling and success. */
static bool cut_to_ceiling(const struct run *run, int which, const struct rlimit *now,
                           struct rlimit *wanted)
{
    enum resource resource = resource_of(which);
    if (resource == RESOURCE_COUNT || wanted->rlim_max <= now->rlim_max ||
        now->rlim_max != run->confinement.limits.of[resource].figure)
        return false;
    wanted->rlim_max = now->rlim_max;
    wanted->rlim_cur = wanted->rlim_cur < now->rlim_max ? wanted->rlim_cur : now->rlim_max;
    return true;
}

enum layer_call_ruling target_limits_admit(struct run *run, struct task *task)
{
    struct limit_call call = read_call(task);
    __rlimit_resource_t which = (__rlimit_resource_t)call.which;
    pid_t process = call.wanted ? find_process(run, call.process) : 0;
    struct rlimit wanted;
    struct rlimit now;
    if (!process || !remote_read(task->tid, call.wanted, &wanted, sizeof wanted) ||
        prlimit(process, which, NULL, &now) != 0)
        return LAYER_CALL_NONE;
    /* Actions do not differ by their digits. */
    bool is_targets =
        target_layers_claim(run, LAYER_RLIMIT, (char[]){(char)('a' + call.which), '\0'});
    task->change = (struct layer_change){.is_targets = is_targets, .limit = wanted};
    /* No core dump is begun in any case, and the limit must stay as the cell has set it. */
    bool unmade = which == RLIMIT_CORE || (is_targets && !run_layer_on(run, LAYER_RLIMIT));
    if (!unmade && !(is_targets && cut_to_ceiling(run, call.which, &now, &wanted))) {
        task->change.pending = true;
        return LAYER_CALL_MAKE;
    }
    int failure = unmade || prlimit(process, which, &wanted, NULL) == 0 ? 0 : errno;
    if (call.former)
        remote_write(task->tid, call.former, &now, sizeof now);
    if (!unmade && !failure)
        target_limits_note(run, task);
    registers_answer(task->tid, -failure);
    return LAYER_CALL_ANSWERED;
}

/* What a snippet lowers is no longer the target's limit; what it raises still is, up to where the
 * target's hard limit lets it. */
void target_limits_note(struct run *run, const struct task *task)
{
    struct limit_call call = read_call(task);
    enum resource resource = resource_of(call.which);
    if (resource == RESOURCE_COUNT)
        return;
    rlim_t soft = task->change.limit.rlim_cur;
    uint64_t figure = resource == RESOURCE_CPU ? soft * 1000 : soft;
    uint64_t ceiling = run->confinement.limits.of[resource].figure;
    for (size_t i = 0; i < run->tasks.count; i++) {
        struct target_layers *own = &run->tasks.items[i]->layers;
        struct limit *limit = call.which == RLIMIT_DATA ? &own->data : &own->limits.of[resource];
        bool raised = limit->is_layers && figure >= limit->figure &&
                      (!ceiling || figure < ceiling || call.which == RLIMIT_DATA);
        if (run->tasks.items[i]->self == call.process)
            *limit = (struct limit){figure, soft <= INT64_MAX / 1000 &&
                                                (task->change.is_targets || raised)};
    }
}

/* Whether the mapping that has just failed would have taken the process past this limit, which
 * applies to the figure under `key` in its status. */
static bool mapping_exceeds(const struct task *task, __rlimit_resource_t which, const char *key)
{
    const uint64_t *args = task->call.args;
    uint64_t more = task->call.number == SYS_mremap ? args[2] - args[1] : args[1];
    struct rlimit limit;
    struct buf status = {0};
    bool known =
        prlimit(task->process, which, NULL, &limit) == 0 && proc_read(task->tid, "status", &status);
    uint64_t used = proc_field(buf_text(&status), key, 10) * KIB;
    buf_free(&status);
    return known && (used > limit.rlim_cur || more > limit.rlim_cur - used);
}

/* RLIMIT_DATA counts only private, writable memory. The kernel looks at RLIMIT_AS first. */
static bool is_past_data_limit(const struct task *task)
{
    const uint64_t *args = task->call.args;
    bool is_data =
        task->call.number == SYS_mremap || ((args[2] & PROT_WRITE) && !(args[3] & MAP_SHARED));
    return is_data && mapping_exceeds(task, RLIMIT_DATA, "VmData:") &&
           !(task->layers.limits.of[RESOURCE_MEMORY].is_layers &&
             mapping_exceeds(task, RLIMIT_AS, "VmSize:"));
}

bool target_limits_blame(struct run *run, const struct task *task, enum resource resource,
                         int failure)
{
    bool of_data = resource == RESOURCE_MEMORY && is_past_data_limit(task);
    const struct limit *own = of_data ? &task->layers.data : &task->layers.limits.of[resource];
    if (of_data && !own->is_layers && !mapping_exceeds(task, RLIMIT_AS, "VmSize:")) {
        evidence_note(run, task, NOTE_UNATTRIBUTED, failure,
                      "the snippet or the host has set a limit on its data");
        return true;
    }
    if (!own->is_layers)
        return false;
    uint64_t ceiling = run->confinement.limits.of[resource].figure;
    bool quiet = failure == EMFILE && call_seeks_source_lines(run, task);
    char *call = failure ? call_describe(task->tid, &task->call, failure) : NULL;
    char *limit = of_data ? xasprintf("%g MiB of data", (double)own->figure / (double)MIB)
                          : limit_describe(&task->layers.limits, resource);
    evidence_add_event(run, task,
                       (struct event){.rule = resource_rule(resource),
                                      .action = quiet ? ACTION_QUIET : ACTION_DENIED,
                                      .detail = xasprintf("%s%sreached %sthe target's limit of %s",
                                                          call ? call : "", call ? ": " : "",
                                                          ceiling && ceiling < own->figure
                                                              ? "the cell's ceiling, on its way to "
                                                              : "",
                                                          limit)});
    free(limit);
    free(call);
    return true;
}

bool target_limits_blame_death(struct run *run, const struct task *task, uint64_t charged_ms)
{
    return charged_ms >= task->layers.limits.of[RESOURCE_CPU].figure &&
           target_limits_blame(run, task, RESOURCE_CPU, 0);
}
