#include "supervisor/target/target_rulesets.h"

#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>

#include "os/remote.h"

#define DESCRIPTOR_LIMIT 256

void ruleset_merge(struct grants *into, const struct grants *from)
{
    into->files |= from->files;
    into->ports |= from->ports;
    into->scopes |= from->scopes;
}

struct grants target_rulesets_find(const struct run *run, const struct task *task, int fd)
{
    const struct target_state *state = &run->target;
    for (size_t i = state->ruleset_count; i-- > 0 && state->ruleset_count < DESCRIPTOR_LIMIT;)
        if (state->rulesets[i].fd == fd && state->rulesets[i].process == task->process)
            return state->rulesets[i].masks;
    return state->all_rulesets;
}

static void remember(struct target_state *state, struct ruleset_descriptor descriptor)
{
    if (state->ruleset_count < DESCRIPTOR_LIMIT)
        *ARRAY_PUSH(state->rulesets, state->ruleset_count) = descriptor;
}

void target_rulesets_inherit(struct run *run, pid_t parent, pid_t child)
{
    struct target_state *state = &run->target;
    for (size_t i = 0, count = state->ruleset_count; i < count; i++)
        if (state->rulesets[i].process == parent)
            remember(state, (struct ruleset_descriptor){child, state->rulesets[i].fd,
                                                        state->rulesets[i].masks});
}

static bool copies_a_ruleset(const struct task *task, int result)
{
    const struct call *call = &task->call;
    const char *name = call_info(call->number)->name;
    int command = (int)call->args[1];
    char path[PATH_MAX];
    bool copies = call->number == SYS_fcntl ? command == F_DUPFD || command == F_DUPFD_CLOEXEC
                                            : name && strncmp(name, "dup", strlen("dup")) == 0;
    return copies && remote_path(task->tid, result, path) && strstr(path, "[landlock-ruleset]");
}

void target_rulesets_note(struct run *run, const struct task *task, int result)
{
    struct target_state *state = &run->target;
    struct grants masks = task->change.ruleset;
    if (state->ruleset_count && copies_a_ruleset(task, result))
        masks = target_rulesets_find(run, task, (int)task->call.args[0]);
    else if (task->call.number != SYS_landlock_create_ruleset || !task->call.args[0])
        return;
    ruleset_merge(&state->all_rulesets, &masks);
    remember(state, (struct ruleset_descriptor){task->process, result, masks});
}
