#include "layers/explain/explain_rows.h"

static const struct explanation rules[] = {
    {RULE_LIMIT_MEMORY, "more address space than the profile allows a process",
     "One allocation could take the host's memory. The limit counts the interpreter and its "
     "libraries too.",
     "work in smaller pieces, or raise the profile's subprocess_memory_mb",
     "resources.subprocess_memory_mb, rlimit.address_space"},
    {RULE_LIMIT_TOTAL_MEMORY,
     "more memory, over all processes and shared memory, than the profile allows",
     "A limit on each address space misses many processes together, and memory that is held "
     "without being mapped.",
     "use fewer processes, or raise the profile's subprocess_memory_mb",
     "resources.subprocess_memory_mb, rlimit.total_memory"},
    {RULE_LIMIT_CPU, "more processor time than allowed",
     "It lies above the wall clock unless the profile or the rule set lowers it.",
     "compute less, or raise cpu_seconds", "resources.cpu_seconds, rlimit.cpu_seconds"},
    {RULE_LIMIT_FILE_SIZE, "a file larger than the limit",
     "One file, even a sparse one, could fill a disk that it is copied to.",
     "write less, or raise rlimit.file_size_mb", "rlimit.file_size_mb"},
    {RULE_LIMIT_TMP_SIZE, "more data or more files than the scratch folder holds",
     "The scratch folder is in memory, which a limit on address space does not count.",
     "write less, or raise rlimit.tmp_size_mb", "rlimit.tmp_size_mb"},
    {RULE_LIMIT_OPEN_FILES, "more open files than the limit",
     "Each descriptor holds kernel memory, a pipe or socket its buffers too.",
     "close what is no longer needed", "rlimit.open_files"},
    {RULE_LIMIT_PROCESSES, "more processes and threads than the limit",
     "A loop of forks or threads would take every process id and processor of the host.",
     "use fewer threads or processes at once", "rlimit.processes"},
    {RULE_LIMIT_WALL_CLOCK, "running past the time-out",
     "An endless loop or sleep would hold a worker for ever. Output up to then is kept.",
     "finish sooner, or raise --timeout (at most the profile's timeout_max)",
     "resources.timeout_max, rlimit.wall_clock"},
};

static bool in_force(const struct policy *policy, enum rule rule)
{
    const struct rlimit_rules *rlimit = &policy->rules.rlimit;
    const double figures[RULE_COUNT] = {
        [RULE_LIMIT_MEMORY] = rlimit->address_space,
        [RULE_LIMIT_TOTAL_MEMORY] = rlimit->total_memory,
        [RULE_LIMIT_CPU] = rlimit->cpu_seconds + policy->profile.cpu_seconds,
        [RULE_LIMIT_FILE_SIZE] = rlimit->file_size_mb,
        [RULE_LIMIT_TMP_SIZE] = rlimit->tmp_size_mb,
        [RULE_LIMIT_OPEN_FILES] = rlimit->open_files,
        [RULE_LIMIT_PROCESSES] = rlimit->processes,
        [RULE_LIMIT_WALL_CLOCK] = rlimit->wall_clock,
    };
    return figures[rule] > 0;
}

const struct layer_guide rlimit_guide = {"limits on memory, time, files and processes", rules,
                                         in_force};
