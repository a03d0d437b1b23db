#include "engine/supervisor/evidence.h"

#include <stdlib.h>

#include "engine/supervisor/lines.h"
#include "layers/seccomp/describe.h"

/* A running thread's frames can change under the reader. */
#define RUNNING_ATTEMPTS 8

int evidence_line(const struct run *run, const struct task *task)
{
    int attempts = task ? 1 : RUNNING_ATTEMPTS;
    task = task ? task : tasks_find(&run->tasks, run->pid);
    if (!task || run->phase != PHASE_EXECUTING)
        return 0;
    int line = 0;
    while (!task->foreign && !line && attempts-- > 0)
        line = line_of_thread(&run->site->layout, task->tid);
    return line ? line : task->origin_line;
}

void evidence_event(struct run *run, const struct task *task, enum rule rule, enum action action,
                    int failure)
{
    struct event event = {rule, action, evidence_line(run, task),
                          .detail = call_describe(task->tid, &task->call, failure)};
    result_add_event(&run->result, &event);
    free(event.detail);
}

void evidence_breach(struct run *run, const struct task *task, enum breach_kind kind, int failure)
{
    char *detail = call_describe(task->tid, &task->call, failure);
    result_add_breach(&run->result, kind, detail);
    free(detail);
}

void evidence_note(struct run *run, const struct task *task, enum note_kind kind, int failure,
                   const char *comment)
{
    char *call = call_describe(task->tid, &task->call, failure);
    char *detail = xasprintf("%s: %s", call, comment);
    result_add_note(&run->result, kind, detail);
    free(detail);
    free(call);
}

void evidence_limit(struct run *run, const struct task *task, enum resource resource, int failure)
{
    bool is_layers = run->limits.of[resource].is_layers;
    char *call = task && failure ? call_describe(task->tid, &task->call, failure) : NULL;
    char *limit = limit_describe(&run->limits, resource);
    char *detail = xasprintf("%s%sreached %s of %s", call ? call : "", call ? ": " : "",
                             is_layers ? "the limit" : "the cell's ceiling", limit);
    if (is_layers)
        result_add_event(&run->result, &(struct event){resource_rule(resource), ACTION_DENIED,
                                                       evidence_line(run, task), .detail = detail});
    else
        result_add_breach(&run->result, BREACH_RESOURCE, detail);
    free(detail);
    free(limit);
    free(call);
}
