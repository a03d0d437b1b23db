#include "layers/rlimit/limits.h"

#include <math.h>
#include <sys/resource.h>

#define SUPERVISED (-1)

static const struct {
    int kernel; /* or SUPERVISED */
    double unit;
    const char *words;
} resources[RESOURCE_COUNT] = {
    [RESOURCE_MEMORY] = {RLIMIT_AS, MIB, "MiB of address space"},
    [RESOURCE_TOTAL_MEMORY] = {SUPERVISED, MIB, "MiB of memory in all"},
    [RESOURCE_CPU] = {RLIMIT_CPU, 1000, "s of processor time"},
    [RESOURCE_FILE_SIZE] = {RLIMIT_FSIZE, MIB, "MiB in one file"},
    [RESOURCE_TMP_SIZE] = {SUPERVISED, MIB, "MiB or 4096 files in the scratch folder"},
    [RESOURCE_OPEN_FILES] = {RLIMIT_NOFILE, 1, "open files"},
    [RESOURCE_PROCESSES] = {SUPERVISED, 1, "processes and threads"},
    [RESOURCE_WALL_CLOCK] = {SUPERVISED, 1000, "s of wall-clock time"},
};

enum rule resource_rule(enum resource resource)
{
    return RULE_LIMIT_MEMORY + resource;
}

struct limits limits_of_policy(const struct policy *policy, double timeout)
{
    const struct rlimit_rules *rlimit = &policy->rules.rlimit;
    double memory = policy->profile.subprocess_memory_mb;
    double cpu = policy->profile.cpu_seconds;
    if (cpu <= 0 || (rlimit->cpu_seconds > 0 && rlimit->cpu_seconds < cpu))
        cpu = rlimit->cpu_seconds;
    const double figures[RESOURCE_COUNT] = {
        [RESOURCE_MEMORY] = rlimit->address_space ? memory : 0,
        [RESOURCE_TOTAL_MEMORY] = rlimit->total_memory ? memory : 0,
        [RESOURCE_CPU] = ceil(cpu), /* the kernel counts whole seconds */
        [RESOURCE_FILE_SIZE] = rlimit->file_size_mb,
        [RESOURCE_TMP_SIZE] = rlimit->tmp_size_mb,
        [RESOURCE_OPEN_FILES] = rlimit->open_files,
        [RESOURCE_PROCESSES] = rlimit->processes,
        [RESOURCE_WALL_CLOCK] = rlimit->wall_clock ? timeout : 0,
    };
    struct limits limits = {0};
    for (enum resource i = 0; i < RESOURCE_COUNT; i++)
        if (rules_enabled(&policy->rules, resource_rule(i)))
            limits.of[i] = (struct limit){(uint64_t)ceil(figures[i] * resources[i].unit), true};
    return limits;
}

void limits_narrow(struct limits *limits, const struct limits *bound)
{
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        uint64_t figure = limits->of[i].figure;
        if (bound->of[i].figure && (!figure || figure > bound->of[i].figure))
            limits->of[i] = bound->of[i];
    }
}

bool limit_in_kernel(const struct limits *limits, enum resource resource, int *which,
                     uint64_t *figure)
{
    *which = resources[resource].kernel;
    *figure = limits->of[resource].figure / (resource == RESOURCE_CPU ? 1000 : 1);
    return *which != SUPERVISED;
}

bool limit_was_lowered(const struct limits *limits, enum resource resource, pid_t pid)
{
    int which;
    uint64_t figure;
    struct rlimit now;
    return limit_in_kernel(limits, resource, &which, &figure) &&
           (!limits->of[resource].figure ||
            (prlimit(pid, (__rlimit_resource_t)which, NULL, &now) == 0 && now.rlim_cur < figure));
}

char *limit_describe(const struct limits *limits, enum resource resource)
{
    return xasprintf("%g %s", (double)limits->of[resource].figure / resources[resource].unit,
                     resources[resource].words);
}
