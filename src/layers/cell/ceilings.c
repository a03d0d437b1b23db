#include "layers/cell/ceilings.h"

#include <math.h>

#include "layers/cell/reduced_rules.h"
#include "policy/defence.h"

/* A jail has no profile of its own, and an emulator such as Unicorn reserves this much address
 * space without using it. */
#define JAIL_RESERVE (1024 * MIB)

const struct limits ceiling_maxima = {{
    [RESOURCE_MEMORY] = {.figure = 8192 * MIB},
    [RESOURCE_TOTAL_MEMORY] = {.figure = 8192 * MIB},
    [RESOURCE_FILE_SIZE] = {.figure = 64 * MIB},
    [RESOURCE_TMP_SIZE] = {.figure = 32 * MIB},
    [RESOURCE_OPEN_FILES] = {.figure = 1024},
    [RESOURCE_PROCESSES] = {.figure = 128},
    [RESOURCE_WALL_CLOCK] = {.figure = 3600000},
}};

struct limits ceilings_for_run(enum cell_kind cell, const struct policy *policy,
                               const struct run_settings *settings)
{
    double timeout = settings->timeout;
    struct limits limits = {0};
    if (!(settings->off & LAYER_BIT(LAYER_RLIMIT)))
        limits = limits_of_policy(policy, timeout);
    if (cell == CELL_REDUCED) {
        struct policy with_reduced_rules = {.profile = policy->profile,
                                            .rules = *reduced_cell_rules()};
        struct limits reduced = limits_of_policy(&with_reduced_rules, timeout);
        limits_narrow(&limits, &reduced);
    }
    uint64_t memory = (uint64_t)ceil(2 * policy->profile.subprocess_memory_mb * (double)MIB);
    double clock = defence_of(policy)->enforces_timeout ? 2 * timeout : timeout;
    const struct limits doubled = {{
        [RESOURCE_MEMORY] = {.figure = memory + (defence_of(policy)->has_flag ? JAIL_RESERVE : 0)},
        [RESOURCE_TOTAL_MEMORY] = {.figure = memory},
        [RESOURCE_WALL_CLOCK] = {.figure = (uint64_t)ceil(1000 * clock)},
    }};
    limits_narrow(&limits, &doubled);
    limits_narrow(&limits, &ceiling_maxima);
    return limits;
}
