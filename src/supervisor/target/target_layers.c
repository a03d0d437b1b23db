#include "supervisor/target/target_layers.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>

#include "os/remote.h"
#include "supervisor/target/control.h"
#include "supervisor/target/target_clock.h"
#include "supervisor/target/target_limits.h"
#include "supervisor/target/target_rulesets.h"
#include "supervisor/tracing/registers.h"

#define LANDLOCK_ASK_VERSION 1U
#define LANDLOCK_ALL_THREADS (1U << 3)
#define LANDLOCK_SETS_NO_NEW_PRIVS (1U << 4)
#define FILTER_LIMIT 256

static bool is_targets_doing(struct run *run, enum layer layer, const char *what)
{
    const struct target_turn *turn = &run->target.turn;
    bool before_the_input =
        target_is_script(run_target(run)) && run_layer_on(run, LAYER_AST) && !turn->ran_text;
    return control_explains(run, layer_names[layer], what) || before_the_input;
}

bool target_layers_claim(struct run *run, enum layer layer, const char *what)
{
    bool is_targets = is_targets_doing(run, layer, what);
    run->target.turn.layers |= is_targets ? LAYER_BIT(layer) : 0;
    return is_targets;
}

static enum layer_call_ruling answer(const struct task *task, int64_t result)
{
    registers_answer(task->tid, result);
    return LAYER_CALL_ANSWERED;
}

/* libseccomp learns what the kernel has from how such calls fail. */
static enum layer_call_ruling answer_question(struct run *run, const struct task *task, int failure)
{
    return is_targets_doing(run, LAYER_SECCOMP, "ask") ? answer(task, -failure) : LAYER_CALL_NONE;
}

/* The cell has set no_new_privs, which an ordinary user's process starts without. So the kernel
 * would take a call that fails wherever the target is deployed, and leaves it unconfined there. */
static enum layer_call_ruling refuse_unprivileged(struct run *run, const struct task *task,
                                                  enum layer layer, int failure)
{
    if (!is_targets_doing(run, layer, "unprivileged"))
        return LAYER_CALL_NONE;
    run->target.turn.unprivileged_call =
        layer == LAYER_LANDLOCK ? "a Landlock rule set" : "a seccomp filter";
    return answer(task, -failure);
}

static enum layer_call_ruling admit_ruleset(struct run *run, struct task *task)
{
    const uint64_t *args = task->call.args;
    int abi = run->server->plan->landlock_abi;
    if (!args[0] && (unsigned)args[2] == LANDLOCK_ASK_VERSION && abi > 0)
        return answer(task, abi);
    uint64_t masks[3] = {0};
    if (remote_read(task->tid, args[0], masks, args[1] < sizeof masks ? args[1] : sizeof masks))
        task->change.ruleset =
            (struct grants){.files = masks[0], .ports = masks[1], .scopes = masks[2]};
    return LAYER_CALL_MAKE;
}

static enum layer_call_ruling admit_restriction(struct run *run, struct task *task)
{
    bool sets_it = task->call.args[1] & LANDLOCK_SETS_NO_NEW_PRIVS;
    if (!task->layers.no_new_privs && !sets_it)
        return refuse_unprivileged(run, task, LAYER_LANDLOCK, EPERM);
    if (!target_layers_claim(run, LAYER_LANDLOCK, "restrict"))
        return LAYER_CALL_NONE;
    if (!run_layer_on(run, LAYER_LANDLOCK)) {
        task->layers.no_new_privs = true;
        return answer(task, 0);
    }
    task->change = (struct layer_change){
        .pending = true, .ruleset = target_rulesets_find(run, task, (int)task->call.args[0])};
    return LAYER_CALL_MAKE;
}

/* The copy only ever describes a call. NULL if it cannot be read. */
static struct filter_chain *copy_filter(struct run *run, const struct task *task, uint64_t address)
{
    struct target_state *state = &run->target;
    struct sock_fprog given;
    if (!remote_read(task->tid, address, &given, sizeof given) || given.len > BPF_MAXINSNS)
        return NULL;
    struct filter_chain *filter = xcalloc(1, sizeof *filter);
    *ARRAY_PUSH(state->filters, state->filter_count) = filter;
    *filter = (struct filter_chain){xcalloc(given.len + 1U, sizeof *given.filter), given.len,
                                    task->layers.filters};
    return remote_read(task->tid, (uint64_t)given.filter, filter->program,
                       given.len * sizeof *given.filter)
               ? filter
               : NULL;
}

/* A filter with a listener could let through a call that ours would stop. */
static enum layer_call_ruling admit_filter(struct run *run, struct task *task, unsigned flags)
{
    bool listens = flags & SECCOMP_FILTER_FLAG_NEW_LISTENER;
    uint64_t program = task->call.args[2];
    if (!program)
        return answer_question(run, task, listens ? EINVAL : EFAULT);
    if (!listens && !task->layers.no_new_privs)
        return refuse_unprivileged(run, task, LAYER_SECCOMP, EACCES);
    if (listens || !target_layers_claim(run, LAYER_SECCOMP, "load"))
        return LAYER_CALL_NONE;
    if (!run_layer_on(run, LAYER_SECCOMP))
        return answer(task, 0);
    if (run->target.filter_count == FILTER_LIMIT)
        return answer(task, -ENOMEM);
    task->change =
        (struct layer_change){.pending = true, .filter = copy_filter(run, task, program)};
    return task->change.filter ? LAYER_CALL_MAKE : answer(task, -EINVAL);
}

static enum layer_call_ruling admit_seccomp(struct run *run, struct task *task)
{
    unsigned operation = (unsigned)task->call.args[0];
    unsigned flags = (unsigned)task->call.args[1];
    if (operation == SECCOMP_SET_MODE_FILTER)
        return admit_filter(run, task, flags);
    if (operation == SECCOMP_SET_MODE_STRICT)
        return flags ? answer_question(run, task, EINVAL) : LAYER_CALL_NONE;
    if (operation != SECCOMP_GET_ACTION_AVAIL)
        return answer_question(run, task, EINVAL);
    return is_targets_doing(run, LAYER_SECCOMP, "ask") ? LAYER_CALL_MAKE : LAYER_CALL_NONE;
}

/* A process that is not dumpable is closed to its tracer too. */
static enum layer_call_ruling admit_prctl(struct run *run, struct task *task)
{
    int option = (int)task->call.args[0];
    if (option == PR_SET_SECCOMP && task->call.args[1] == SECCOMP_MODE_FILTER)
        return admit_filter(run, task, 0);
    if (option == PR_GET_NO_NEW_PRIVS && !task->layers.no_new_privs)
        return answer(task, 0);
    task->change.pending = option == PR_SET_NO_NEW_PRIVS;
    if (task->change.pending)
        return LAYER_CALL_MAKE;
    return option == PR_SET_DUMPABLE ? answer(task, 0) : LAYER_CALL_NONE;
}

enum layer_call_ruling target_layers_admit(struct run *run, struct task *task)
{
    task->change = (struct layer_change){0};
    switch (task->call.number) {
    case SYS_landlock_create_ruleset:
        return admit_ruleset(run, task);
    case SYS_landlock_add_rule:
        return LAYER_CALL_MAKE;
    case SYS_landlock_restrict_self:
        return admit_restriction(run, task);
    case SYS_seccomp:
        return admit_seccomp(run, task);
    case SYS_prctl:
        return admit_prctl(run, task);
    case SYS_setrlimit:
    case SYS_prlimit64:
        return target_limits_admit(run, task);
    default:
        return target_clock_admit(run, task);
    }
}

static void apply(const struct task *caller, struct task *task)
{
    task->layers.no_new_privs = true;
    ruleset_merge(&task->layers.landlock, &caller->change.ruleset);
    if (!caller->change.filter)
        return;
    /* From now on it must stop before each call. */
    if (task != caller && !task->layers.filters)
        ptrace(PTRACE_INTERRUPT, task->tid, 0, 0);
    task->layers.filters = caller->change.filter;
}

void target_layers_note_result(struct run *run, struct task *task, int64_t result)
{
    int number = task->call.number;
    bool changed = task->change.pending && result == 0;
    task->change.pending = false;
    if (result >= 0)
        target_rulesets_note(run, task, (int)result);
    if (changed && (number == SYS_setrlimit || number == SYS_prlimit64)) {
        target_limits_note(run, task);
        return;
    }
    uint64_t flags = task->call.args[1];
    bool all_threads = number == SYS_seccomp
                           ? flags & SECCOMP_FILTER_FLAG_TSYNC
                           : number != SYS_prctl && (flags & LANDLOCK_ALL_THREADS);
    for (size_t i = 0; changed && i < run->tasks.count; i++) {
        struct task *other = run->tasks.items[i];
        if (other == task || (all_threads && other->process == task->process))
            apply(task, other);
    }
}

void target_layers_free(struct target_state *state)
{
    for (size_t i = 0; i < state->filter_count; i++) {
        free(state->filters[i]->program);
        free(state->filters[i]);
    }
    free(state->filters);
    state->filters = NULL;
    state->filter_count = 0;
    free(state->rulesets);
    state->rulesets = NULL;
    state->ruleset_count = 0;
    state->all_rulesets = (struct grants){0};
}
