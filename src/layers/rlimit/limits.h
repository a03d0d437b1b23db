/* The rlimit layer: the figure that bounds each resource in one run, and who set it. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "policy/policy.h"

#define SCRATCH_FILE_LIMIT 4096

/* In the order of their rules. Sizes are in bytes, and times in milliseconds. */
enum resource {
    RESOURCE_MEMORY,
    RESOURCE_TOTAL_MEMORY,
    RESOURCE_CPU,
    RESOURCE_FILE_SIZE,
    RESOURCE_TMP_SIZE,
    RESOURCE_OPEN_FILES,
    RESOURCE_PROCESSES,
    RESOURCE_WALL_CLOCK,
    RESOURCE_COUNT
};

struct limit {
    uint64_t figure; /* 0: unbounded */
    bool is_layers;  /* otherwise it is a ceiling of the cell */
};

struct limits {
    struct limit of[RESOURCE_COUNT];
};

enum rule resource_rule(enum resource resource);

/* The layer's figures. `timeout` is in seconds. */
struct limits limits_of_policy(const struct policy *policy, double timeout);
/* Lowers each figure that is unbounded or above `bound`'s to that one. */
void limits_narrow(struct limits *limits, const struct limits *bound);

/* The kernel's RLIMIT_ constant for a resource, and the figure in its unit. False for one that the
 * supervisor counts. */
bool limit_in_kernel(const struct limits *limits, enum resource resource, int *which,
                     uint64_t *figure);
/* Whether the process now has a lower limit than it was given, by its own or the host's doing. */
bool limit_was_lowered(const struct limits *limits, enum resource resource, pid_t pid);

/* Such as "512 MiB of address space". The caller frees it. */
char *limit_describe(const struct limits *limits, enum resource resource);
