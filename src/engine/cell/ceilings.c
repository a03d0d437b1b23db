#include "engine/cell/ceilings.h"

#include <math.h>
#include <sys/resource.h>

#include "engine/cell/floor.h"

static const struct limits maxima = {{
    [RESOURCE_MEMORY] = {8192 * MIB},
    [RESOURCE_TOTAL_MEMORY] = {8192 * MIB},
    [RESOURCE_FILE_SIZE] = {64 * MIB},
    [RESOURCE_TMP_SIZE] = {32 * MIB},
    [RESOURCE_OPEN_FILES] = {1024},
    [RESOURCE_PROCESSES] = {128},
    [RESOURCE_WALL_CLOCK] = {3600000},
}};

struct limits ceilings_for_run(enum cell_kind cell, const struct policy *policy, unsigned off,
                               double timeout)
{
    struct limits limits = {0};
    if (!(off & LAYER_BIT(LAYER_RLIMIT)))
        limits = limits_of_policy(policy, timeout);
    if (cell == CELL_REDUCED) {
        struct policy floored = {policy->profile, *floor_rules()};
        struct limits floor = limits_of_policy(&floored, timeout);
        limits_narrow(&limits, &floor);
    }
    uint64_t memory = (uint64_t)ceil(2 * policy->profile.subprocess_memory_mb * (double)MIB);
    const struct limits doubled = {{
        [RESOURCE_MEMORY] = {memory},
        [RESOURCE_TOTAL_MEMORY] = {memory},
        [RESOURCE_WALL_CLOCK] = {(uint64_t)ceil(2000 * timeout)},
    }};
    limits_narrow(&limits, &doubled);
    limits_narrow(&limits, &maxima);
    return limits;
}

bool ceilings_apply_to_server(struct error *error)
{
    /* Where core_pattern is a pipe, the kernel ignores a limit of 0 but honours one of 1. */
    if (setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1}) != 0)
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return limits_apply(&maxima, error);
}
