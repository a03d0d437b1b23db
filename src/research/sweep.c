#include "research/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "research/needs.h"

/* Peels under way for each of the engine's jobs: enough that a worker always finds a run waiting,
 * and so few that the queue seldom holds more than two policies. */
#define PEELS_A_JOB 3

struct task {
    struct sweep *sweep;
    struct sweep_task given;
    size_t group; /* its place in `policies` */
    size_t order;
    struct peel_job *job;
};

struct sweep {
    struct engine *engine;
    struct sweep_options options;
    struct engine_host host;
    struct policy_cache cache;
    struct policy **policies;
    size_t policy_count;
    struct task *tasks;
    size_t count;
    size_t started;
    size_t finished;
    struct strlist modules; /* that some task needs */
    struct strlist missing;
    uint64_t probe;
};

struct sweep *sweep_new(struct engine *engine, const struct sweep_options *options,
                        struct error *error)
{
    struct engine_host host = {0};
    if (!engine_host(engine, &host, error))
        return NULL;
    struct sweep *sweep = xcalloc(1, sizeof *sweep);
    sweep->engine = engine;
    sweep->options = *options;
    sweep->host = host;
    return sweep;
}

const struct engine_host *sweep_host(const struct sweep *sweep)
{
    return &sweep->host;
}

static size_t group_of(struct sweep *sweep, struct policy *policy)
{
    for (size_t i = sweep->policy_count; i-- > 0;)
        if (sweep->policies[i] == policy ||
            strcmp(sweep->policies[i]->encoded, policy->encoded) == 0)
            return i;
    *ARRAY_PUSH(sweep->policies, sweep->policy_count) = policy_retain(policy);
    return sweep->policy_count - 1;
}

bool sweep_add(struct sweep *sweep, const struct sweep_task *task, struct error *error)
{
    char *own = task->profile ? NULL : payload_profile(task->payload);
    struct policy *policy = policy_cache_get(
        &sweep->cache, (struct policy_part){own, task->profile}, task->rules, error);
    free(own);
    if (!policy)
        return FAIL_PREFIX(error, "%s", task->payload->path);
    needs_modules(task->payload, policy, &sweep->modules);
    struct task added = {sweep, *task, group_of(sweep, policy), sweep->count};
    *ARRAY_PUSH(sweep->tasks, sweep->count) = added;
    return true;
}

void sweep_cancel(struct sweep *sweep)
{
    if (!sweep)
        return;
    engine_cancel(sweep->engine, sweep->probe);
    for (size_t i = 0; i < sweep->started; i++)
        peel_cancel(sweep->tasks[i].job);
    for (size_t i = 0; i < sweep->policy_count; i++)
        policy_release(sweep->policies[i]);
    policy_cache_free(&sweep->cache);
    strlist_free(&sweep->modules);
    strlist_free(&sweep->missing);
    free(sweep->policies);
    free(sweep->tasks);
    free(sweep);
}

static void end(struct sweep *sweep, const struct error *error)
{
    struct sweep_options options = sweep->options;
    sweep_cancel(sweep);
    options.on_end(options.context, error);
}

static void on_peel(void *context, struct peel *peel, const struct error *error);

static void start(struct sweep *sweep, struct task *task)
{
    const struct sweep_options *options = &sweep->options;
    const struct payload *payload = task->given.payload;
    struct policy *policy = sweep->policies[task->group];
    char *unmet = needs_unmet(payload, policy, &sweep->host, &sweep->missing);
    if (unmet && options->on_skip)
        options->on_skip(options->context, task->given.item, unmet);
    if (unmet || (task->given.unless && *task->given.unless)) {
        free(unmet);
        sweep->finished++;
        return;
    }
    struct request request = {
        .snippet = &payload->snippet,
        .policy = policy,
        .off = options->off,
        .observe = options->observe,
        .timeout = payload->timeout > 0 ? payload->timeout : options->timeout,
        .cold = payload->cold || options->cold,
    };
    task->job =
        peel_start(sweep->engine, &request, &(struct peel_options){.context = task}, on_peel);
}

static void advance(struct sweep *sweep)
{
    size_t window = (size_t)engine_jobs(sweep->engine) * PEELS_A_JOB;
    while (sweep->started < sweep->count && sweep->started - sweep->finished < window)
        start(sweep, &sweep->tasks[sweep->started++]);
    if (sweep->options.on_progress)
        sweep->options.on_progress(sweep->options.progress_context, sweep->finished, sweep->count);
    if (sweep->finished == sweep->count)
        end(sweep, NULL);
}

static void on_peel(void *context, struct peel *peel, const struct error *error)
{
    struct task *task = context;
    struct sweep *sweep = task->sweep;
    task->job = NULL;
    if (!peel) {
        struct error named = *error;
        error_prefix(&named, "%s", task->given.payload->id);
        end(sweep, &named);
        return;
    }
    sweep->options.on_peel(sweep->options.context, task->given.item, peel);
    sweep->finished++;
    advance(sweep);
}

static void on_probe(void *context, struct result *result, const struct error *error)
{
    struct sweep *sweep = context;
    struct error why;
    sweep->probe = 0;
    if (result && needs_probe_answer(result, &sweep->modules, &sweep->missing, &why))
        advance(sweep);
    else
        end(sweep, result ? &why : error);
}

static int by_policy(const void *left, const void *right)
{
    const struct task *a = left;
    const struct task *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

/* The probe runs even with no module to look for: all callbacks then come from engine_dispatch,
 * also when every case is skipped. */
bool sweep_start(struct sweep *sweep, struct error *error)
{
    if (sweep->count)
        qsort(sweep->tasks, sweep->count, sizeof *sweep->tasks, by_policy);
    sweep->probe = needs_probe(sweep->engine, &sweep->modules, on_probe, sweep, error);
    return sweep->probe;
}
