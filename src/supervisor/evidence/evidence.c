#include "supervisor/evidence/evidence.h"

#include <errno.h>
#include <stdlib.h>

#include "os/remote.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/target/control.h"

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
        line = whereabouts_of_thread(&run->server->layout, task->tid, true).line;
    return line ? line : task->origin_line;
}

struct whereabouts evidence_whereabouts(const struct run *run, const struct task *task)
{
    return task->foreign || (run->phase != PHASE_EXECUTING && !run_target(run))
               ? (struct whereabouts){0}
               : whereabouts_of_thread(&run->server->layout, task->tid, false);
}

bool evidence_is_preambles(const struct run *run, const struct task *task)
{
    char at_own_work = 0;
    return !task->foreign &&
           remote_read(task->tid, run->server->layout.at_own_work, &at_own_work,
                       sizeof at_own_work) &&
           at_own_work;
}

void evidence_add_event(struct run *run, const struct task *task, struct event event)
{
    if (task && control_explains(run, rule_ids[event.rule], event.detail)) {
        free(event.detail);
        return;
    }
    bool is_probes =
        task && (task->probing || (task->about_to_probe && event.rule == RULE_SYSCALL_FORK));
    if (is_probes && rule_layer(event.rule) != LAYER_RLIMIT)
        event.action = ACTION_QUIET;
    event.line = evidence_line(run, task);
    result_add_event(&run->result, &event);
    if (event.by_cell && event.action == ACTION_DENIED) {
        char *detail = xasprintf("%s: the reduced cell refused this, and the rule set would not "
                                 "have",
                                 event.detail);
        result_add_note(&run->result, &(struct note){.kind = NOTE_CELL, .detail = detail});
        free(detail);
    }
    free(event.detail);
}

void evidence_event(struct run *run, const struct task *task, enum rule rule, enum action action,
                    int failure)
{
    evidence_add_event(run, task,
                       (struct event){.rule = rule,
                                      .action = action,
                                      .detail = call_describe(task->tid, &task->call, failure)});
}

void evidence_cell_denial(struct run *run, const struct task *task, enum rule rule, int failure)
{
    evidence_add_event(run, task,
                       (struct event){.rule = rule,
                                      .action = ACTION_DENIED,
                                      .by_cell = true,
                                      .detail = call_describe(task->tid, &task->call, failure)});
}

void evidence_add_breach(struct run *run, enum breach_kind kind, const char *detail)
{
    if (!control_explains(run, breach_names[kind], detail))
        result_add_breach(&run->result, kind, detail);
}

void evidence_breach(struct run *run, const struct task *task, enum breach_kind kind, int failure)
{
    char *detail = call_describe(task->tid, &task->call, failure);
    evidence_add_breach(run, kind, detail);
    free(detail);
}

static void add_note(struct run *run, const struct task *task, struct note note, int failure,
                     const char *comment)
{
    if (task->probing)
        return;
    char *call = call_describe(task->tid, &task->call, failure);
    note.detail = xasprintf("%s: %s", call, comment);
    /* A set-up keeps its notes, which may say why it failed. */
    if (!control_explains(run, note_names[note.kind], call) || control_is_setting_up(run))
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
    struct note note = {.kind = NOTE_NOT_IN_CELL,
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
        evidence_add_event(run, task,
                           (struct event){.rule = resource_rule(resource),
                                          .action = ACTION_DENIED,
                                          .by_cell = run->own_limits.of[resource].figure !=
                                                     run->limits.of[resource].figure,
                                          .detail = xstrdup(detail)});
    else if (resource == RESOURCE_WALL_CLOCK && run->streams[0].copy_to && proc_is_asleep(run->pid))
        /* A live run that waits for its player has used nothing up. */
        result_add_note(&run->result, &(struct note){.kind = NOTE_CELL, .detail = detail});
    else
        result_add_breach(&run->result, BREACH_RESOURCE, detail);
    free(detail);
    free(limit);
    free(call);
}

void evidence_exposure(struct run *run, int line, const char *object)
{
    struct note note = {.kind = NOTE_EXPOSURE, .object = (char *)object, .line = line};
    note.detail = xasprintf("the snippet holds %s, which its profile does not grant", object);
    result_add_note(&run->result, &note);
    free(note.detail);
}
