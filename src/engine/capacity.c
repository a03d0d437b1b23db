#include "engine/capacity.h"

#include <linux/landlock.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "os/remote.h"

/* The ceiling of a run under the largest shipped profile. */
#define MEMORY_OF_A_RUN (1600 * MIB)
#define USUAL_OPEN_FILES 1024

/* 0 if the file or the number is missing. */
static uint64_t number_in(const char *path, const char *key)
{
    struct buf text = {0};
    file_read(path, MIB, &text, IGNORE_ERROR);
    uint64_t number = proc_field(buf_text(&text), key, 10);
    buf_free(&text);
    return number;
}

unsigned capacity_jobs(unsigned a_core)
{
    cpu_set_t cores;
    uint64_t jobs =
        sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
    jobs *= a_core;
    const uint64_t memories[] = {number_in("/proc/meminfo", "MemAvailable:") * KIB,
                                 number_in("/sys/fs/cgroup/memory.max", "")};
    for (size_t i = 0; i < ARRAY_LEN(memories); i++)
        if (memories[i] && memories[i] / MEMORY_OF_A_RUN < jobs)
            jobs = memories[i] / MEMORY_OF_A_RUN;
    return jobs ? (unsigned)jobs : 1;
}

/* 0 if the kernel has no Landlock, or has it switched off. */
static int landlock_kernel_abi(void)
{
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return abi > 0 ? (int)abi : 0;
}

bool capacity_landlock_abi(int cap, int *abi, struct error *error)
{
    *abi = landlock_kernel_abi();
    long most = cap ? cap : *abi;
    const char *text = cap ? NULL : getenv("GAUNTLET_LANDLOCK_ABI");
    if (text && *text) {
        char *end;
        most = strtol(text, &end, 10);
        if (*end || most < 0)
            return FAIL(error, "GAUNTLET_LANDLOCK_ABI must be a whole number, not \"%s\"", text);
    }
    if (most < *abi)
        *abi = (int)most;
    return true;
}

bool capacity_open_files(unsigned *count, struct error *error)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return FAIL_ERRNO(error, "cannot read the limit on open files");
    *count = limit.rlim_max < USUAL_OPEN_FILES ? (unsigned)limit.rlim_max : USUAL_OPEN_FILES;
    if (*count < WORKER_LEAST_FILES)
        return FAIL(error, "a run needs %d open files and may have %u: raise `ulimit -n`",
                    WORKER_LEAST_FILES, *count);
    return limit.rlim_cur >= *count ||
           setrlimit(RLIMIT_NOFILE, &(struct rlimit){*count, limit.rlim_max}) == 0 ||
           FAIL_ERRNO(error, "cannot raise the limit on open files to %u: raise `ulimit -n`",
                      *count);
}
