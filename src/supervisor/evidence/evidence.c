#include "supervisor/evidence/evidence.h"

#include <errno.h>
#include <stdlib.h>

#include "supervisor/evidence/describe_call.h"
#include "supervisor/tracing/python_frames.h"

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
        line = line_of_thread(&run->server->layout, task->tid);
    return line ? line : task->origin_line;
}

void evidence_event(struct run *run, const struct task *task, enum rule rule, enum action action,
                    int failure)
{
    struct event event = {.rule = rule,
                          .action = action,
                          .line = evidence_line(run, task),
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

static void add_note(struct run *run, const struct task *task, struct note note, int failure,
                     const char *comment)
{
    char *call = call_describe(task->tid, &task->call, failure);
    note.detail = xasprintf("%s: %s", call, comment);
    result_add_note(&run->result, &note);
    free(note.detail);
    free(call);
}

void evidence_note(struct run *run, const struct task *task, enum note_kind kind, int failure,
                   const char *comment)
{
    add_note(run, task, (struct note){.kind = kind}, failure, comment);
}

void evidence_absent_file(struct run *run, const struct task *task, const char *path,
                          const char *advice)
{
    struct note note = {.kind = NOTE_ABSENT_TARGET,
                        .path = (char *)path,
                        .opening = call_info(task->call.number)->role == ROLE_OPEN};
    add_note(run, task, note, ENOENT, advice);
}

void evidence_limit(struct run *run, const struct task *task, enum resource resource, int failure)
{
    bool is_layers = run->limits.of[resource].is_layers;
    char *call = task && failure ? call_describe(task->tid, &task->call, failure) : NULL;
    char *limit = limit_describe(&run->limits, resource);
    char *detail = xasprintf("%s%sreached %s of %s", call ? call : "", call ? ": " : "",
                             is_layers ? "the limit" : "the cell's ceiling", limit);
    if (is_layers)
        result_add_event(&run->result, &(struct event){.rule = resource_rule(resource),
                                                       .action = ACTION_DENIED,
                                                       .line = evidence_line(run, task),
                                                       .detail = detail});
    else
        result_add_breach(&run->result, BREACH_RESOURCE, detail);
    free(detail);
    free(limit);
    free(call);
}
